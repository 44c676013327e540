#include "model/effort/effort_fit.h"

#include <math.h>

const char *const port_size_columns[SIZE_COUNT] = {
    [SIZE_KERNEL] = "cuda_kernel_sloc",
    [SIZE_GLUE] = "cuda_glue_sloc",
    [SIZE_HALSTEAD] = "cuda_halstead_effort",
    [SIZE_TOTAL] = "cuda_total_sloc",
};

/* The absolute loss of a linear SVR ignores the few ports that were redesigned from scratch. */
static const SvrSettings settings = {.gamma = 0, .cost = 0.5, .epsilon = 0.05};

/* Centred on a typical region, which keeps the solver's problem well conditioned. */
static double log_ratio(double value, double typical) {
    return log(fmax(value, 1) / typical);
}

/* Device code grows with the statements to carry over and the loops to map; glue with the arrays to move and
   the kernels to launch. Lines come first, since the baseline uses only them. */
static size_t law_inputs(PortSize size, const SourceMetrics *source, double inputs[SVR_MAX_INPUTS]) {
    size_t count = 0;
    inputs[count++] = log_ratio(source->sloc, 12);
    inputs[count++] = log_ratio(source->nests, 1);
    if (size == SIZE_GLUE) {
        inputs[count++] = log_ratio(source->arrays + 1, 5);
    } else {
        inputs[count++] = log_ratio(source->stmts, 12);
        inputs[count++] = log_ratio(source->loops, 4);
    }
    if (size == SIZE_HALSTEAD)
        inputs[count++] = log_ratio(source->halstead_effort, 20000);
    return count;
}

size_t effort_input_count(PortSize size) {
    double inputs[SVR_MAX_INPUTS];
    return law_inputs(size, &(SourceMetrics){0}, inputs);
}

static EffortFit fit_laws(const Port *ports, size_t count, bool lines_only, Arena *arena) {
    EffortFit fit = {0};
    for (PortSize size = 0; size < SIZE_TOTAL; size++) {
        const size_t width = lines_only ? 1 : effort_input_count(size);
        double *points = ARENA_ARRAY(arena, double, count *width + SVR_MAX_INPUTS);
        double *targets = ARENA_ARRAY(arena, double, count);
        size_t rows = 0;
        for (const Port *port = ports; port < ports + count; port++)
            if (port->sizes[size] > 0) {
                law_inputs(size, &port->source, points + rows * width);
                targets[rows++] = log(port->sizes[size]);
            }
        fit.laws[size] = svr_train(&settings, points, targets, rows, width, arena);
    }
    return fit;
}

void effort_apply(const EffortFit *fit, const SourceMetrics *source, Range sizes[SIZE_COUNT]) {
    for (PortSize size = 0; size < SIZE_TOTAL; size++) {
        double inputs[SVR_MAX_INPUTS];
        law_inputs(size, source, inputs);
        sizes[size] = range_around(exp(svr_predict(&fit->laws[size], inputs)), fit->log_widths[size]);
    }
    sizes[SIZE_TOTAL] =
        range_around(sizes[SIZE_KERNEL].value + sizes[SIZE_GLUE].value, fit->log_widths[SIZE_TOTAL]);
}

Folds port_folds(const Port *ports, size_t count, Arena *arena) {
    const char **suites = ARENA_ARRAY(arena, const char *, count);
    for (size_t i = 0; i < count; i++)
        suites[i] = ports[i].suite;
    return folds_by_group(suites, count, 10, arena);
}

EffortFit effort_fit(const Port *ports, size_t count, bool lines_only, Arena *arena) {
    Arena scratch = {0};
    Samples errors[SIZE_COUNT] = {0};
    const Folds folds = port_folds(ports, count, &scratch);
    for (size_t fold = 0; fold < folds.count; fold++) {
        size_t kept_count = 0;
        const Port *kept = folds_training_rows(&folds, fold, ports, sizeof *ports, &kept_count, &scratch);
        const EffortFit part = fit_laws(kept, kept_count, lines_only, &scratch);
        for (size_t i = 0; i < count; i++) {
            if (folds.of_row[i] != fold)
                continue;
            Range sizes[SIZE_COUNT];
            effort_apply(&part, &ports[i].source, sizes);
            for (PortSize size = 0; size < SIZE_COUNT; size++)
                if (ports[i].sizes[size] > 0)
                    VEC_PUSH(&scratch, &errors[size], fabs(log(ports[i].sizes[size] / sizes[size].value)));
        }
    }
    EffortFit fit = fit_laws(ports, count, lines_only, arena);
    for (PortSize size = 0; size < SIZE_COUNT; size++)
        fit.log_widths[size] = conformal_width(&errors[size]);
    arena_free(&scratch);
    return fit;
}
