/* Checks every kernel's CUDA (emulated) and OpenMP versions against its plain C.
   Usage: test_suite_ports [SIZES], where SIZES is how many of each kernel's sizes to run (default 2). */
#include <stdio.h>

#include "tests/kernels/suite/emulate.h"
#include "tests/unit.h"

/* `plain` launches through the emulator. `threads` calls the OpenMP build, and launches through SuiteGpu. */
#define KERNEL_NAME(name) extern const SuiteKernel plain_suite_##name, threads_suite_##name;
#include "kernel_names.h"
#undef KERNEL_NAME

static const struct {
    const char *file;
    const SuiteKernel *plain, *threads;
} kernels[] = {
#define KERNEL_NAME(name) {#name, &plain_suite_##name, &threads_suite_##name},
#include "kernel_names.h"
};

enum { KERNEL_COUNT = sizeof kernels / sizeof *kernels, MAX_TOTAL_BYTES = 400 << 20 };

static int sizes_to_run = 2;

static SuiteRun describe(const SuiteKernel *kernel, int size) {
    SuiteRun run = {.size = kernel->sizes[size], .gpu = emulator_gpu()};
    suite_run(kernel, &run, SUITE_DESCRIBE);
    return run;
}

/* A buffer that wouldn't be uploaded starts as junk on the device, so reading it shows. */
static SuiteRun run_once(const SuiteKernel *kernel, int size, SuiteMode mode) {
    SuiteRun run = describe(kernel, size);
    for (size_t b = 0; b < run.buffer_count; b++) {
        const SuiteBuffer *buffer = &run.buffers[b];
        run.data[b] = malloc(suite_bytes(buffer));
        assert_non_null(run.data[b]);
        if (mode == SUITE_CPU || buffer->direction & SUITE_IN)
            suite_fill(buffer, run.data[b]);
        else
            memset(run.data[b], 0xff, suite_bytes(buffer));
    }
    suite_run(kernel, &run, mode);
    return run;
}

static void release(SuiteRun *run) {
    for (size_t b = 0; b < run->buffer_count; b++)
        free(run->data[b]);
}

static int count_mismatches(const SuiteKernel *kernel, const SuiteRun *expected, const SuiteRun *actual) {
    int mismatches = 0;
    for (size_t b = 0; b < expected->buffer_count; b++) {
        const SuiteBuffer *buffer = &expected->buffers[b];
        if (!(buffer->direction & SUITE_OUT))
            continue;
        const SuiteComparison result = suite_compare(kernel, buffer, expected->data[b], actual->data[b]);
        if (!result.matches) {
            print_error("%s with %s=%d: %zu of %zu elements of '%s' differ, by up to %g\n", kernel->name,
                        kernel->params[0], expected->size[0], result.differing, buffer->count, buffer->name,
                        result.worst_error);
            mismatches++;
        }
    }
    return mismatches;
}

static void check_against_plain(SuiteMode mode) {
    int mismatches = 0;
    for (int k = 0; k < KERNEL_COUNT; k++) {
        for (int size = 0; size < sizes_to_run; size++) {
            SuiteRun expected = run_once(kernels[k].plain, size, SUITE_CPU);
            SuiteRun actual = run_once(mode == SUITE_GPU ? kernels[k].plain : kernels[k].threads, size, mode);
            mismatches += count_mismatches(kernels[k].plain, &expected, &actual);
            release(&expected);
            release(&actual);
        }
    }
    assert_int_equal(mismatches, 0);
}

static void cuda_matches_plain_c(void **state) {
    (void)state;
    check_against_plain(SUITE_GPU);
}

static void openmp_matches_plain_c(void **state) {
    (void)state;
#ifndef HAVE_OPENMP
    skip();
#endif
    check_against_plain(SUITE_CPU);
}

/* So directions are true, and no tolerance is wide enough to pass a port that does nothing. */
static void exactly_the_outputs_change(void **state) {
    (void)state;
    for (int k = 0; k < KERNEL_COUNT; k++) {
        SuiteRun run = run_once(kernels[k].plain, 0, SUITE_CPU);
        for (size_t b = 0; b < run.buffer_count; b++) {
            const SuiteBuffer *buffer = &run.buffers[b];
            void *fresh = test_malloc(suite_bytes(buffer));
            suite_fill(buffer, fresh);
            if (buffer->direction & SUITE_OUT
                    ? suite_compare(kernels[k].plain, buffer, run.data[b], fresh).matches
                    : memcmp(run.data[b], fresh, suite_bytes(buffer)) != 0)
                fail_msg("%s: '%s' has the wrong direction", kernels[k].file, buffer->name);
            test_free(fresh);
        }
        release(&run);
    }
}

static bool is_normal_or_zero(const SuiteBuffer *buffer, const void *data, size_t i) {
    int class = FP_NORMAL;
    if (buffer->type == SUITE_F32)
        class = fpclassify(((const float *)data)[i]);
    if (buffer->type == SUITE_F64)
        class = fpclassify(((const double *)data)[i]);
    return class == FP_NORMAL || class == FP_ZERO;
}

/* Measurements repeat a kernel on its own results, and denormals or NaN would change its speed. */
static void values_stay_normal_when_repeated(void **state) {
    (void)state;
    for (int k = 0; k < KERNEL_COUNT; k++) {
        SuiteRun run = run_once(kernels[k].plain, 0, SUITE_CPU);
        bool is_in_place = false;
        for (size_t b = 0; b < run.buffer_count; b++)
            is_in_place |= run.buffers[b].direction == SUITE_INOUT;
        for (int repeat = 0; is_in_place && repeat < 1000; repeat++)
            suite_run(kernels[k].plain, &run, SUITE_CPU);
        for (size_t b = 0; b < run.buffer_count; b++)
            for (size_t i = 0; i < run.buffers[b].count; i++)
                if (!is_normal_or_zero(&run.buffers[b], run.data[b], i))
                    fail_msg("%s: %s[%zu] isn't normal", kernels[k].file, run.buffers[b].name, i);
        release(&run);
    }
}

static void descriptions_are_complete(void **state) {
    (void)state;
    for (int k = 0; k < KERNEL_COUNT; k++) {
        const SuiteKernel *kernel = kernels[k].plain;
        assert_string_equal(kernel->name, kernels[k].file);
        assert_non_null(kernel->family);
        for (int size = 0; size < SUITE_SIZE_COUNT; size++) {
            for (int p = 0; p < SUITE_MAX_PARAMS; p++)
                assert_int_equal(kernel->sizes[size][p] > 0, kernel->params[p] != NULL);
            const SuiteRun run = describe(kernel, size);
            size_t bytes = 0;
            for (size_t b = 0; b < run.buffer_count; b++)
                bytes += suite_bytes(&run.buffers[b]);
            assert_in_range(bytes, 1, MAX_TOTAL_BYTES);
        }
    }
}

static void check_saxpy_launch(void *context, const char *kernel, SuiteGrid grid, SuiteArg *args,
                               size_t count) {
    const SuiteRun *run = context;
    function_called();
    assert_string_equal(kernel, "saxpy_kernel");
    assert_in_range(grid.blocks[0] * grid.threads[0], run->size[0], run->size[0] + 255);
    assert_int_equal(count, 4);
    assert_int_equal(args[0].as_int, run->size[0]);
    assert_true(args[1].as_float == 0.75f);
    assert_ptr_equal(args[2].as_pointer, run->data[0]);
    assert_ptr_equal(args[3].as_pointer, run->data[1]);
}

static void a_launch_reaches_the_runner(void **state) {
    (void)state;
    float x, y;
    SuiteRun run = {.size = threads_suite_saxpy.sizes[0], .data = {&x, &y}};
    run.gpu = (SuiteGpu){.context = &run, .launch = check_saxpy_launch};
    expect_function_call(check_saxpy_launch);
    suite_run(&threads_suite_saxpy, &run, SUITE_GPU);
}

static void a_port_that_misses_one_iteration_is_caught(void **state) {
    (void)state;
    SuiteKernel one_short = plain_suite_saxpy;
    SuiteRun expected = run_once(&plain_suite_saxpy, 0, SUITE_CPU);
    one_short.sizes[0][0]--;
    SuiteRun actual = run_once(&plain_suite_saxpy, 0, SUITE_GPU);
    assert_int_equal(count_mismatches(&plain_suite_saxpy, &expected, &actual), 0);
    suite_fill(&actual.buffers[1], actual.data[1]);
    actual.size = one_short.sizes[0];
    suite_run(&one_short, &actual, SUITE_GPU);
    assert_int_equal(count_mismatches(&plain_suite_saxpy, &expected, &actual), 1);
    release(&expected);
    release(&actual);
}

int main(int argc, char **argv) {
    if (argc > 1)
        sizes_to_run = argv[1][0] && !argv[1][1] ? argv[1][0] - '0' : 0;
    if (argc > 2 || sizes_to_run < 1 || sizes_to_run > SUITE_SIZE_COUNT) {
        fprintf(stderr, "usage: %s [1-%d]\n", argv[0], SUITE_SIZE_COUNT);
        return 2;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(descriptions_are_complete),
        cmocka_unit_test(cuda_matches_plain_c),
        cmocka_unit_test(openmp_matches_plain_c),
        cmocka_unit_test(exactly_the_outputs_change),
        cmocka_unit_test(values_stay_normal_when_repeated),
        cmocka_unit_test(a_launch_reaches_the_runner),
        cmocka_unit_test(a_port_that_misses_one_iteration_is_caught),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
