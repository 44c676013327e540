/* Steps that fail the test if they go wrong. */
#ifndef TESTS_MODEL_SUPPORT_H
#define TESTS_MODEL_SUPPORT_H

#include "features/measured.h"
#include "model/store/model_file.h"
#include "tests/base/scratch.h"

#include <math.h>

#define assert_between(value, low, high) check_between(#value, (value), (low), (high))
#define assert_near(value, expected)                                                                         \
    check_between(#value " / " #expected, (value) / (expected), 1 - 1e-9, 1 + 1e-9)

static inline void check_between(const char *name, double value, double low, double high) {
    if (!(value >= low && value <= high))
        fail_msg("%s is %g, not from %g to %g", name, value, low, high);
}

static inline void require(bool ok, const Diag *diag) {
    if (ok)
        return;
    fail_msg("%s", diag->text);
    abort(); /* tells static analysis that a failure doesn't return */
}

/* `code` defines a function `f`. */
static inline Workload workload_of(Scratch *scratch, const char *code, const char *params) {
    Workload work;
    Diag diag;
    MeasuredSources *sources = measured_open();
    const bool ok = measured_workload(sources, scratch_write(scratch, "f.c", code), "f", params,
                                      &scratch->arena, &work, &diag);
    measured_close(sources);
    require(ok, &diag);
    return work;
}

static inline Machine machine_named(Scratch *scratch, const char *name) {
    Machine machine;
    Diag diag;
    require(machine_open(name, &scratch->arena, &machine, &diag), &diag);
    return machine;
}

static inline Model *model_at(const char *path) {
    Diag diag;
    Model *model = model_open(path, &diag);
    require(model, &diag);
    return model;
}

/* The built-in model's ports, and `count` of its measurements, evenly spaced. */
static inline Dataset builtin_rows(Scratch *scratch, size_t count) {
    Dataset dataset = {0};
    Diag diag;
    Model *model = model_at(NULL);
    require(model_dataset(model, &dataset, &scratch->arena, &diag), &diag);
    model_close(model);
    const size_t step = dataset.measurements.count / count;
    assert_true(step > 0);
    dataset.measurements.count = count;
    for (size_t i = 0; i < count; i++)
        dataset.measurements.items[i] = dataset.measurements.items[i * step];
    return dataset;
}

#define VECTOR_ADD                                                                                           \
    "void f(int n, const float *restrict a, const float *restrict b, float *restrict c) {"                   \
    "  for (int i = 0; i < n; i++) c[i] = a[i] + b[i]; }"
#define MATRIX_PRODUCT                                                                                       \
    "void f(int n, const double *restrict a, const double *restrict b, double *restrict c) {"                \
    "  for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) {"                                            \
    "    double sum = 0; for (int k = 0; k < n; k++) sum += a[i * n + k] * b[k * n + j];"                    \
    "    c[i * n + j] = sum; } }"

#endif
