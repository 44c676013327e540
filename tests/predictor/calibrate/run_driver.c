/* Runs each case of a driver on the C function alone, and prints what each buffer then
   holds. Linked with the address sanitizer, it shows whether the buffers are large enough. */
#include "kernels/suite/suite.h"

#include <stdio.h>
#include <stdlib.h>

static void print_buffer(const SuiteBuffer *buffer, const void *data) {
    double sum = 0;
    for (size_t i = 0; i < buffer->count; i++)
        sum += buffer->type == SUITE_F32   ? ((const float *)data)[i]
               : buffer->type == SUITE_F64 ? ((const double *)data)[i]
               : buffer->type == SUITE_I32 ? ((const int32_t *)data)[i]
                                           : 0.0;
    const char *direction = buffer->direction & SUITE_OUT ? "out" : "in";
    printf("%s: %s %zu%s sum %g\n", buffer->name, direction, buffer->count,
           suite_compare(&suite_kernel, buffer, data, data).matches ? "" : " NOT FINITE", sum);
}

static void run_case(size_t index) {
    static SuiteRun run;
    run = (SuiteRun){.size_index = index};
    suite_run(&suite_kernel, &run, SUITE_DESCRIBE);
    for (size_t i = 0; i < run.buffer_count; i++) {
        const SuiteBuffer *buffer = &run.buffers[i];
        run.data[i] = buffer->place ? buffer->place : malloc(suite_bytes(buffer));
        suite_fill(buffer, run.data[i]);
    }
    suite_run(&suite_kernel, &run, SUITE_BIND);
    if (suite_kernel.has_setup)
        suite_run(&suite_kernel, &run, SUITE_SETUP);
    suite_run(&suite_kernel, &run, SUITE_CPU);
    printf("%s %s\n", suite_kernel.name, suite_kernel.cases[index].params);
    for (size_t i = 0; i < run.buffer_count; i++) {
        print_buffer(&run.buffers[i], run.data[i]);
        if (!run.buffers[i].place)
            free(run.data[i]);
    }
}

int main(void) {
    for (size_t i = 0; i < suite_kernel.case_count; i++)
        run_case(i);
    return 0;
}
