/* The parts of a row that need no GPU: repeating, the power window, judging outputs and the bundle's list. */
#include "base/clock.h"
#include "kernels/rows/judge.h"
#include "kernels/suite/host.h"
#include "kernels/timing/window.h"
#include "tests/kernels/fixture_bundle.h"
#include "tests/kernels/support.h"

#include <math.h>
#include <stdatomic.h>

typedef struct {
    long since_restore, longest, restores;
} Counts;

static void count_calls(void *context, long repeats) {
    Counts *counts = context;
    counts->since_restore += repeats;
    counts->longest = counts->since_restore > counts->longest ? counts->since_restore : counts->longest;
}

static void count_restore(void *context) {
    Counts *counts = context;
    counts->since_restore = 0;
    counts->restores++;
}

static void inputs_are_restored_by_their_period(void **state) {
    (void)state;
    Counts counts = {.since_restore = 100};
    Sampler sampler = sampler_start((Repeated){{count_calls, &counts}, count_restore, 7}, (Budget){1, 1, 1});
    sampler.batch = 10;
    for (int i = 0; i < 7; i++)
        sampler_run_batch(&sampler);
    assert_int_equal(counts.longest, 7);
    assert_int_equal(counts.restores, 10);
}

/* It ticks at every second read, and its first tick is still at the idle level. */
static double read_lagging(void *context) {
    atomic_int *reads = context;
    static double joules, last_s;
    if (++*reads % 2 == 0) {
        const double now_s = clock_now_s();
        joules += (*reads <= 4 ? 100 : 500) * (*reads == 2 ? 1 : now_s - last_s);
        last_s = now_s;
    }
    return joules;
}

static void a_window_moves_past_a_tick_that_lags(void **state) {
    (void)state;
    atomic_int reads = 0;
    Sampler sampler = sampler_start((Repeated){.load = meter_idle_load()}, (Budget){0.01, 0.02, 0.1});
    const WindowPower power = window_measure((Meter){read_lagging, &reads, "lagging"}, &sampler, 2);
    assert_true(power.first_tick_w < 200);
    assert_true(power.watts > 400);
    assert_true(sampler.samples.count >= 3);
}

enum { TERMS = 400000, CELLS = 1000 };

/* A long sum, a cancellation, and copies beside a huge marker. */
static void run_sums(SuiteRun *run) {
    const float *x = SUITE_BUFFER("x", IN, F32, TERMS, UNIFORM(1, 2), NULL);
    float *sum = SUITE_BUFFER("sum", OUT, F32, 1, ZERO, NULL);
    float *gaps = SUITE_BUFFER("gaps", OUT, F32, CELLS, ZERO, NULL);
    float *copies = SUITE_BUFFER("copies", OUT, F32, CELLS, ZERO, NULL);
    int *counts = SUITE_BUFFER("counts", OUT, I32, CELLS, ZERO, NULL);
    if (run->mode != SUITE_CPU)
        return;
    *sum = 0;
    for (int i = 0; i < TERMS; i++)
        *sum += x[i] * x[i];
    for (int i = 0; i < CELLS; i++) {
        gaps[i] = (x[i] + 4000) - 4000;
        copies[i] = i == 0 ? 1e30f : x[i];
        counts[i] = i;
    }
}

typedef enum { MORE_EXACT, SUM_OFF, COPY_OFF, GAP_IS_NAN, COUNT_OFF } Alteration;

static bool accepts(Alteration alteration) {
    const SuiteKernel driver = {.cases = &(const SuiteCase){"", NULL}, .case_count = 1, .run = run_sums};
    static Pool pool;
    static Buffers buffers;
    static Judge judge;
    pool_reset(&pool);
    require(buffers_open(&buffers, &pool, &driver, 0, true, &cause) &&
            buffers_call(&buffers, "C", &(double){0}, &cause) && judge_open(&judge, &buffers, &cause));
    const float *x = buffers.run.data[0];
    float *sum = buffers.run.data[1], *gaps = buffers.run.data[2], *copies = buffers.run.data[3];
    double exact = 0;
    for (int i = 0; i < TERMS; i++)
        exact += x[i] * x[i];
    *sum = (float)(alteration == SUM_OFF ? 0.9 * exact : exact);
    memcpy(gaps, x, CELLS * sizeof *x);
    gaps[5] = alteration == GAP_IS_NAN ? NAN : gaps[5];
    copies[7] *= alteration == COPY_OFF ? 1.0001f : 1;
    ((int *)buffers.run.data[4])[9] += alteration == COUNT_OFF;
    return judge_accepts(&judge, "CUDA", &cause);
}

static void only_what_rounding_explains_is_accepted(void **state) {
    (void)state;
    require(accepts(MORE_EXACT));
    assert_false(accepts(SUM_OFF));
    assert_contains(cause.text, "'sum' differ");
    assert_false(accepts(COPY_OFF));
    assert_contains(cause.text,
                    "1 of the 1000 elements of 'copies' differ from the C function's, first at 7");
    assert_false(accepts(GAP_IS_NAN));
    assert_contains(cause.text, "aren't finite");
    assert_false(accepts(COUNT_OFF));
    assert_contains(cause.text, "'counts' differ");
}

static void a_field_is_filled_alike_whole_or_in_parts(void **state) {
    (void)state;
    typedef struct {
        char tag;
        float pair[2];
    } Item;
    Item whole[50], parts[50] = {0};
    const SuiteField field = {"pair", SUITE_F32, offsetof(Item, pair), 2, BELL(1, 2)};
    const SuiteBuffer buffer = {.name = "items",
                                .type = SUITE_STRUCT,
                                .count = 50,
                                .struct_bytes = sizeof(Item),
                                .fields = &field,
                                .field_count = 1};
    suite_fill(&buffer, whole);
    const Lane lane = lane_of(&buffer, 0);
    lane_fill(&lane, parts, (LanePart){33, 100});
    lane_fill(&lane, parts, (LanePart){0, 33});
    for (size_t i = 0; i < COUNT_OF(whole); i++) {
        assert_int_equal(whole[i].tag, 0);
        assert_true(whole[i].pair[0] >= 1 && whole[i].pair[0] != whole[i].pair[1]);
        assert_true(whole[i].pair[0] == parts[i].pair[0] && whole[i].pair[1] == parts[i].pair[1]);
    }
}

static void a_bundle_keeps_odd_flags_and_notices_an_edited_port(void **state) {
    Scratch *scratch = *state;
    BundleEntry entry = stir_entry(METHOD_OWN);
    const char *flags[] = {"-DTEXT=\"a b, 100%41\"", "-I", "trailing "};
    entry.flags = (TextList){flags, COUNT_OF(flags), COUNT_OF(flags)};
    entry.port = "mine.cu";
    Manifest read = {0};
    EntryHashes before, after;
    scratch_write(scratch, "mine.cu", "// one");
    require(manifest_write(scratch->directory, &(Manifest){&entry, 1, 1}, &cause) &&
            manifest_read(&scratch->arena, scratch->directory, &read, &cause) &&
            manifest_hash(&scratch->arena, scratch->directory, read.items, &before, &cause));
    assert_int_equal(read.items[0].flags.count, COUNT_OF(flags));
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        assert_string_equal(read.items[0].flags.items[i], flags[i]);
    assert_null(read.items[0].host);
    scratch_write(scratch, "mine.cu", "// two");
    require(manifest_hash(&scratch->arena, scratch->directory, read.items, &after, &cause));
    assert_string_equal(before.source, after.source);
    assert_string_not_equal(before.port, after.port);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(inputs_are_restored_by_their_period),
                                       cmocka_unit_test(a_window_moves_past_a_tick_that_lags),
                                       cmocka_unit_test(only_what_rounding_explains_is_accepted),
                                       cmocka_unit_test(a_field_is_filled_alike_whole_or_in_parts),
                                       SCRATCH_TEST(a_bundle_keeps_odd_flags_and_notices_an_edited_port)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
