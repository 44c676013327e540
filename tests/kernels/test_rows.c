/* Rows whose kernels misbehave, on the fake GPU. */
#include "kernels/rows/schedule.h"
#include "tests/kernels/fixture_bundle.h"
#include "tests/kernels/fixtures/faults.h"
#include "tests/kernels/support.h"

#include <math.h>

static CsvTable measure(Scratch *scratch, BundleEntry entry, double deadline_s) {
    Arena *arena = &scratch->arena;
    GpuIdentity gpu;
    Toolchain toolchain = {0};
    Program *program = NULL;
    Results results;
    require(gpu_identify(&gpu, &cause) && toolchain_find_cc(arena, NULL, &toolchain, &cause) &&
            toolchain_find_nvcc(arena, FAKE_NVCC, &gpu, &toolchain, &cause) &&
            build_programs(arena, &toolchain, ".", &(Manifest){&entry, 1, 1}, scratch->directory, NULL,
                           &program, &cause) &&
            results_open(arena, scratch->directory, "fake", &results, &cause));
    const RowPlans plans = schedule_list(arena, program, 1);
    const ScheduleSetup setup = {.context = {.is_quick = true}, .row_timeout_s = 5, .deadline_s = deadline_s};
    RowCounts counts = {0};
    require(schedule_run(&setup, &plans, &results, &counts, &cause));
    results_close(&results);
    const CsvTable table = read_table(scratch, "measurements/fake.csv");
    assert_int_equal(counts.ok, count_cells(&table, "check", "ok"));
    assert_int_equal(counts.ok + counts.failed, table.row_count);
    return table;
}

static void assert_failed(const CsvTable *table, int fault, const char *check, const char *note) {
    size_t found = 0;
    for (const CsvRow *row = table->rows; row < table->rows + table->row_count; row++) {
        const char *value = strrchr(csv_cell(table, row, "params"), '=');
        if ((value ? strtol(value + 1, NULL, 10) : FAULT_NONE) != fault)
            continue;
        assert_string_equal(csv_cell(table, row, "check"), check);
        assert_contains(csv_cell(table, row, "note"), note);
        assert_string_equal(csv_cell(table, row, "cpu_s"), "");
        assert_string_equal(csv_cell(table, row, "gpu_kernel_s"), "");
        found++;
    }
    assert_int_equal(found, 1);
}

static void a_crash_or_a_hang_costs_one_row(void **state) {
    Scratch *scratch = *state;
    const CsvTable table = measure(scratch, fixture_entry(&scratch->arena, "dying"), INFINITY);
    assert_failed(&table, FAULT_CPU_CRASHES, "crashed", "died: Killed");
    assert_failed(&table, FAULT_GPU_HANGS, "timeout", "no answer after 5 s");
    assert_failed(&table, FAULT_GPU_FAULTS, "error", "CUDA error 700");
    assert_int_equal(count_cells(&table, "check", "ok"), 2);
}

static void a_wrong_answer_gets_no_times(void **state) {
    Scratch *scratch = *state;
    const CsvTable table = measure(scratch, fixture_entry(&scratch->arena, "wrong"), INFINITY);
    assert_failed(&table, FAULT_GPU_WRONG, "mismatch", "CUDA: 1 of the 9 elements of 'x' differ");
    assert_failed(&table, FAULT_GPU_SKIPS_ONE, "mismatch", "CUDA: 1 of the 9 elements of 'y' differ");
    assert_failed(&table, FAULT_OPENMP_WRONG, "mismatch", "OpenMP: 1 of the 9 elements of 'x' differ");
    assert_failed(&table, FAULT_NAN_EVERYWHERE, "mismatch", "aren't finite");
    assert_failed(&table, FAULT_DRIFTS, "mismatch", "'x' drifts");
}

static void a_kernel_that_does_not_compile_is_one_row(void **state) {
    Scratch *scratch = *state;
    write_with_folders(scratch, "broken.c", "void negate(void) {\n    \"first, \n}\n");
    BundleEntry entry = fixture_entry(&scratch->arena, "sound");
    entry.source = scratch_path(scratch, "broken.c");
    const CsvTable table = measure(scratch, entry, INFINITY);
    assert_failed(&table, FAULT_NONE, "build_failed", "broken.c:2");
    assert_int_equal(table.rows[0].number, 2);
}

static void no_row_starts_after_the_deadline(void **state) {
    Scratch *scratch = *state;
    assert_int_equal(measure(scratch, fixture_entry(&scratch->arena, "sound"), 0).row_count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {SCRATCH_TEST(a_crash_or_a_hang_costs_one_row),
                                       SCRATCH_TEST(a_wrong_answer_gets_no_times),
                                       SCRATCH_TEST(a_kernel_that_does_not_compile_is_one_row),
                                       SCRATCH_TEST(no_row_starts_after_the_deadline)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
