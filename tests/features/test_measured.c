/* The workload of a whole function, which a measurement is compared with. */
#include "features/measured.h"
#include "tests/base/scratch.h"

static const char source[] = "void two(int n, int m, int both, int serial, float dt, float *restrict a, "
                             "float *restrict b, float *restrict c) {\n"
                             "    for (int i = 0; i < n; i++)\n"
                             "        a[i] *= dt;\n"
                             "    if (both)\n"
                             "        for (int i = 0; i < m; i++)\n"
                             "            for (int j = 0; j < 8; j++)\n"
                             "                b[8 * i + j] = 1;\n"
                             "    for (int i = 1; i < serial; i++)\n"
                             "        c[i] += c[i - 1] * c[i];\n"
                             "}\n";

static MeasuredRequest analysed(Scratch *scratch, const char *function, const char *params) {
    scratch_write(scratch, "two.c", source);
    MeasuredRequest request = {
        .path = scratch_path(scratch, "two.c"), .function = function, .params = params};
    measured_analyse(&scratch->arena, &request, 1);
    return request;
}

static void regions_follow_one_another(void **state) {
    const MeasuredRequest both = analysed(*state, "two", "n=1000 m=50 both=1 serial=3 dt=-0.5");
    const Workload *work = &both.result.work;
    assert_null(both.failure);
    assert_false(both.result.is_partly_serial);
    assert_int_equal(work->loop_count, 4);
    assert_int_equal(work->loops[2].parent, 0);
    assert_int_equal(work->loops[3].parent, 2);
    const WorkAccess *last = &work->accesses[work->access_count - 1];
    assert_int_equal(last->loop, 3);
    assert_string_equal(work->arrays[last->array].name, "b");
    assert_int_equal(work->arrays[last->array].download_bytes, sizeof(float) * 50 * 8);
    assert_int_equal(analysed(*state, "two", "n=1000 m=50 both=0 serial=3").result.work.loop_count, 2);
}

static void notable_serial_work_is_kept_and_flagged(void **state) {
    const MeasuredRequest request = analysed(*state, "two", "n=1000 both=0 serial=500");
    assert_true(request.result.is_partly_serial);
    assert_true(request.result.work.has_port);
    assert_int_equal(request.result.work.loops[2].role, ROLE_HOST);
}

static void what_is_missing_is_named(void **state) {
    assert_contains(analysed(*state, "two", "n=1000 both=1 serial=3").failure,
                    "the region at line 5 needs a value for 'm'");
    assert_contains(analysed(*state, "three", "n=1").failure, "there is no function 'three'");
}

int main(void) {
    const struct CMUnitTest tests[] = {SCRATCH_TEST(regions_follow_one_another),
                                       SCRATCH_TEST(notable_serial_work_is_kept_and_flagged),
                                       SCRATCH_TEST(what_is_missing_is_named)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
