/* The learned half of the model: corrections of log(measured / analytic), and the ranges around the result.
 */
#ifndef MODEL_LEARN_COST_FIT_H
#define MODEL_LEARN_COST_FIT_H

#include "model/data/dataset.h"
#include "model/learn/estimate.h"
#include "model/learn/folds.h"

typedef struct {
    Svr svr;
    double near_distance; /* up to this far from a training row, the correction is applied in full */
} Correction;

typedef struct {
    Correction corrections[CORRECTED_COUNT];
    double log_widths[FIG_COUNT]; /* of the 80% ranges, near the data and with nothing guessed */
} CostFit;

/* A measurement beside its analytic price on its own run's profile. */
typedef struct {
    const Measurement *row;
    Estimate estimate;
    double measured[FIG_COUNT];
} Example;

Example *examples_of(const Measurement *rows, size_t count, Arena *arena);
Folds example_folds(const Example *examples, size_t count, size_t max_folds, Arena *arena);

CostFit cost_fit(const Example *examples, size_t count, Arena *arena);

typedef struct {
    Range figures[FIG_COUNT];
    bool in_range;
} Corrected;

Corrected cost_fit_apply(const CostFit *fit, const Estimate *estimate);

#endif
