#include "predictor/advice/advice.h"

#include "features/work/region_metrics.h"

#include <math.h>

const char *const verdict_names[] = {"port", "threads", "restructure", "unknown", "stay", NULL};

Range gain_of_port(const Prediction *p, Goal goal) {
    const Range one = goal == GOAL_TIME ? p->speedup : p->energy_gain;
    const Range all = goal == GOAL_TIME ? p->speedup_vs_threads : p->energy_gain_vs_threads;
    return (Range){fmin(one.value, all.value), fmin(one.low, all.low), fmin(one.high, all.high)};
}

double gain_of_threads(const Prediction *p, Goal goal) {
    return goal == GOAL_TIME ? p->cpu_s.value / p->cpu_threads_s.value
                             : p->cpu_j.value / p->cpu_threads_j.value;
}

static bool is_worth_porting(const Prediction *prediction, Goal goal, double min_gain) {
    return prediction->fits_gpu_memory && gain_of_port(prediction, goal).value >= min_gain;
}

static Verdict verdict_for(const Region *region, const Prediction *prediction, Goal goal, double min_gain) {
    if (is_worth_porting(prediction, goal, min_gain))
        return VERDICT_PORT;
    if (gain_of_threads(prediction, goal) >= min_gain)
        return VERDICT_THREADS;
    if (!region->blocker)
        return VERDICT_STAY;
    return deps_answer(region->deps, region->blocker)->parallel == PARALLEL_NO ? VERDICT_RESTRUCTURE
                                                                               : VERDICT_UNKNOWN;
}

typedef enum { TRIAL_LOSES, TRIAL_WINS, TRIAL_TOO_LARGE } Trial;

static Trial try_scale(const Session *session, const Advice *advice, double log2_factor) {
    Arena scratch = {0};
    const Sizes sizes = sizes_scaled(&scratch, advice->region, &advice->sizes, exp2(log2_factor), true);
    const Workload work = measure_region_roughly(&scratch, advice->region, &sizes);
    const Prediction prediction =
        predict(session->model, &session->machine, &work, &session->options, &scratch);
    arena_free(&scratch);
    return !prediction.fits_gpu_memory ? TRIAL_TOO_LARGE
           : is_worth_porting(&prediction, session->request->goal, session->request->min_gain) ? TRIAL_WINS
                                                                                               : TRIAL_LOSES;
}

/* Finds a size that wins, near the default or up to what the GPU or a declared array can hold, and then
   bisects down from it. All sizes that have only a default move together. */
static void find_break_even(const Session *session, Advice *advice, Arena *arena) {
    static const double step_log2 = 2, precision_log2 = 0.1, largest_size = 0x1p31;
    double largest = 0, room_log2 = INFINITY;
    for (size_t i = 0; i < advice->sizes.all.count; i++) {
        const Size *size = &advice->sizes.all.items[i];
        if (size_scales(size, true)) {
            largest = fmax(largest, size->value);
            room_log2 = fmin(room_log2, log2(fmin(size->declared_limit, largest_size) / size->value));
        }
    }
    if (largest <= 0 || !advice->region->has_port)
        return;
    double loses = -log2(largest), wins = 0;
    Trial trial = advice->verdict == VERDICT_PORT ? TRIAL_WINS : TRIAL_LOSES;
    while (trial == TRIAL_LOSES && wins < room_log2) {
        loses = wins;
        wins = fmin(wins + step_log2, room_log2);
        trial = try_scale(session, advice, wins);
    }
    if (trial != TRIAL_WINS) { /* data that fits a cache may still win */
        loses = -log2(largest);
        wins = -step_log2;
        trial = try_scale(session, advice, wins);
    }
    advice->break_even = trial == TRIAL_WINS ? BREAK_EVEN_FOUND : BREAK_EVEN_NEVER;
    while (trial == TRIAL_WINS && wins - loses > precision_log2) {
        const double middle = (wins + loses) / 2;
        *(try_scale(session, advice, middle) == TRIAL_WINS ? &wins : &loses) = middle;
    }
    advice->break_even_sizes = sizes_scaled(arena, advice->region, &advice->sizes, exp2(wins), true);
}

Advice advice_for(const Session *session, Analysis *analysis, const Region *region, Arena *arena) {
    const Request *request = session->request;
    Advice advice = {
        .region = region,
        .sizes = sizes_resolve(arena, region, &analysis->callers, &request->params, session->coverage)};
    advice.work = measure_region(arena, region, &advice.sizes, &advice.origins);
    advice.prediction = predict(session->model, &session->machine, &advice.work, &session->options, arena);
    advice.verdict = verdict_for(region, &advice.prediction, request->goal, request->min_gain);
    advice.other_goal_verdict = verdict_for(
        region, &advice.prediction, request->goal == GOAL_TIME ? GOAL_ENERGY : GOAL_TIME, request->min_gain);
    const Range gain = gain_of_port(&advice.prediction, request->goal);
    advice.straddles = gain.low < request->min_gain && gain.high >= request->min_gain;
    find_break_even(session, &advice, arena);
    const SourceMetrics metrics = region_metrics(arena, analysis->callers.program, region, &advice.callees);
    advice.effort = effort_predict(session->model, &metrics);
    advice.effort_items = effort_items(arena, &advice);
    return advice;
}
