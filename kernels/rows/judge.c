#include "kernels/rows/judge.h"

#include "base/arena.h"
#include "kernels/timing/parallel.h"
#include "kernels/timing/samples.h"

#include <fenv.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* For unknown code: what is always allowed, and the most that its own sensitivity to rounding can earn it. */
static const double float_tolerance = 1e-5, double_tolerance = 1e-12;
static const double max_tolerance = 0.03, max_outlier_share = 0.01;
enum { SENSITIVITY_FACTOR = 4 };

typedef struct {
    const Lane *lane;
    const void *expected, *actual;
    LaneLimits limits;
    double sums[PARALLEL_MAX_PARTS];
    LaneDifference differences[PARALLEL_MAX_PARTS];
} Pass;

static void sum_part(void *context, size_t part, size_t first, size_t end) {
    Pass *pass = context;
    pass->sums[part] = lane_sum_magnitudes(pass->lane, pass->expected, (LanePart){first, end});
}

static double mean_magnitude(const Lane *lane, const void *data) {
    Pass pass = {.lane = lane, .expected = data};
    parallel_run(sum_part, &pass, lane->count);
    double mean = 0;
    for (size_t i = 0; i < PARALLEL_MAX_PARTS; i++)
        mean += pass.sums[i] / (double)lane->count;
    return mean;
}

static void compare_part(void *context, size_t part, size_t first, size_t end) {
    Pass *pass = context;
    pass->differences[part] =
        lane_compare(pass->lane, pass->expected, pass->actual, pass->limits, (LanePart){first, end});
}

static LaneDifference compare(const Judge *judge, const JudgedLane *judged, void *const *actual,
                              double tolerance) {
    Pass pass = {.lane = &judged->lane,
                 .expected = judge->buffers->items[judged->buffer].expected,
                 .actual = actual[judged->buffer],
                 .limits = {judged->limits.scale, tolerance}};
    parallel_run(compare_part, &pass, judged->lane.count);
    LaneDifference total = {0};
    for (size_t i = 0; i < PARALLEL_MAX_PARTS; i++)
        lane_add_difference(&total, pass.differences[i]);
    return total;
}

/* Of a sample of the numbers that aren't zero; NaN if it has none. */
static double median_magnitude(const Lane *lane, const void *data) {
    Samples samples = {0};
    for (size_t i = 0; i < lane->count; i += lane->count / (SAMPLES_MAX - 1) + 1)
        if (lane_value(lane, data, i) != 0)
            samples_add(&samples, fabs(lane_value(lane, data, i)));
    return samples_summarise(&samples).median;
}

typedef struct {
    char text[160];
} LaneName;

static LaneName name_of(const Lane *lane) {
    LaneName name;
    snprintf(name.text, sizeof name.text, "%s%s%s", lane->buffer, *lane->field ? "." : "", lane->field);
    return name;
}

static bool add_lane(Judge *judge, size_t buffer, Lane lane, Diag *diag) {
    const SuiteKernel *reference = judge->reference;
    const void *expected = judge->buffers->items[buffer].expected;
    LaneLimits limits = {0, reference->tolerance};
    if (lane_is_floating(&lane)) {
        limits.scale = mean_magnitude(&lane, expected);
        if (!isfinite(limits.scale))
            return DIAG_FAIL(diag,
                             "C: the elements of '%s' aren't finite, so nothing can be checked; the function "
                             "needs other inputs",
                             name_of(&lane).text);
        /* A few huge numbers must not excuse errors in all the others. */
        if (judge->may_widen)
            limits = (LaneLimits){fmin(limits.scale, median_magnitude(&lane, expected)),
                                  lane.type == SUITE_F32 ? float_tolerance : double_tolerance};
    }
    judge->lanes[judge->lane_count++] =
        (JudgedLane){.lane = lane,
                     .buffer = buffer,
                     .limits = limits,
                     .outliers = (size_t)(reference->outliers * (double)lane.count)};
    return true;
}

bool judge_open(Judge *judge, Buffers *buffers, Diag *diag) {
    *judge = (Judge){.buffers = buffers,
                     .reference = buffers->driver,
                     .may_widen = buffers->driver->cases && buffers->driver->tolerance == 0};
    buffers_keep_as_expected(buffers);
    for (size_t b = 0; b < buffers->count; b++) {
        const SuiteBuffer *shape = buffers->items[b].shape;
        for (size_t i = 0; (shape->direction & SUITE_OUT) && shape->count > 0 && i < lane_count_of(shape);
             i++)
            if (!add_lane(judge, b, lane_of(shape, i), diag))
                return false;
    }
    return true;
}

static void describe(const Judge *judge, const JudgedLane *judged, const void *actual, LaneDifference found,
                     const char *who, Diag *diag) {
    const Lane *lane = &judged->lane;
    diag_set(diag, "%s: %zu of the %zu elements of '%s' differ from the C function's%s, first at %zu", who,
             found.differing, lane->count, name_of(lane).text,
             isfinite(found.worst_error) ? "" : ", or aren't finite", found.first_differing);
    if (lane_is_floating(lane))
        diag_set(diag, "%s (%.9g for %.9g)", diag->text, lane_value(lane, actual, found.first_differing),
                 lane_value(lane, judge->buffers->items[judged->buffer].expected, found.first_differing));
    if (judged->is_unsteady)
        diag_set(diag, "%s; rounding alone moves the C function's by over %g%%", diag->text,
                 100 * max_tolerance);
}

static bool matches(Judge *judge, void *const *actual, const char *who, Diag *diag) {
    for (const JudgedLane *judged = judge->lanes; judged < judge->lanes + judge->lane_count; judged++) {
        if (judged->is_unsteady && judge->skips_unsteady)
            continue;
        const LaneDifference found = compare(judge, judged, actual, judged->limits.tolerance);
        judge->max_error = fmax(judge->max_error, found.worst_error);
        if (!isfinite(found.worst_error) || found.differing > judged->outliers) {
            describe(judge, judged, actual[judged->buffer], found, who, diag);
            return false;
        }
    }
    return true;
}

/* Kahan's test: code that rounding can upset gives other results when the direction of rounding changes. So a
   long sum or a cancellation earns a wider tolerance, and a flipped decision some outliers; other code
   nothing. */
static void widen(Judge *judge, int rounding) {
    Buffers *buffers = judge->buffers;
    buffers_hand_to(buffers, judge->reference);
    fesetround(rounding);
    buffers_call(buffers, "C", &(double){0}, &(Diag){0});
    fesetround(FE_TONEAREST);
    for (JudgedLane *judged = judge->lanes; judged < judge->lanes + judge->lane_count; judged++) {
        const LaneDifference found = compare(judge, judged, buffers->run.data, max_tolerance);
        const double most_outliers = max_outlier_share * (double)judged->lane.count;
        judged->is_unsteady |= (double)found.differing > most_outliers;
        const double earned =
            judged->is_unsteady ? max_tolerance : SENSITIVITY_FACTOR * found.worst_tolerated;
        judged->limits.tolerance = fmax(judged->limits.tolerance, fmin(earned, max_tolerance));
        judged->outliers = (size_t)fmax((double)judged->outliers,
                                        fmin(SENSITIVITY_FACTOR * (double)found.differing, most_outliers));
    }
}

bool judge_accepts(Judge *judge, const char *who, Diag *diag) {
    Buffers *buffers = judge->buffers;
    if (!judge->may_widen)
        return matches(judge, buffers->run.data, who, diag);
    if (matches(judge, buffers->run.data, who, &(Diag){0}))
        return true;
    judge->may_widen = false;
    const SuiteKernel *version = buffers->driver;
    Arena arena = {0};
    void *kept[SUITE_MAX_BUFFERS] = {0};
    for (size_t i = 0; i < buffers->count; i++)
        if (buffers->items[i].expected)
            kept[i] = arena_copy(&arena, buffers->items[i].work, buffers->items[i].bytes, 1);
    widen(judge, FE_UPWARD);
    widen(judge, FE_DOWNWARD);
    const bool is_accepted = matches(judge, kept, who, diag);
    arena_free(&arena);
    buffers_hand_to(buffers, version);
    return is_accepted;
}

bool judge_accepts_roughly(Judge *judge, const char *who, Diag *diag) {
    judge->skips_unsteady = true;
    for (size_t i = 0; i < judge->lane_count; i++)
        judge->lanes[i].limits.tolerance = max_tolerance;
    return judge_accepts(judge, who, diag);
}

BufferSet judge_idle_buffers(const Judge *judge) {
    void *initial[SUITE_MAX_BUFFERS] = {0};
    for (size_t i = 0; i < judge->buffers->count; i++)
        initial[i] = judge->buffers->items[i].initial;
    BufferSet outputs = 0, changed = 0;
    for (const JudgedLane *judged = judge->lanes; judged < judge->lanes + judge->lane_count; judged++) {
        const BufferSet bit = (BufferSet)1 << judged->buffer;
        outputs |= bit;
        if (!initial[judged->buffer] ||
            compare(judge, judged, initial, judged->limits.tolerance).differing > judged->outliers)
            changed |= bit;
    }
    return outputs & ~changed;
}

OutputChange judge_change(const Judge *judge) {
    OutputChange change = CHANGED_NOTHING;
    for (const JudgedLane *judged = judge->lanes; judged < judge->lanes + judge->lane_count; judged++) {
        const bool is_floating = lane_is_floating(&judged->lane);
        if ((is_floating && change == CHANGED_FLOATS) ||
            compare(judge, judged, judge->buffers->run.data, 0).differing == 0)
            continue;
        if (!is_floating)
            return CHANGED_INTEGERS;
        change = CHANGED_FLOATS;
    }
    return change;
}
