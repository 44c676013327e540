/* Predictions beside what was measured or counted. */
#ifndef MODEL_SCORE_OUTCOMES_H
#define MODEL_SCORE_OUTCOMES_H

#include "model/store/model_file.h"

typedef enum { KIND_REAL, KIND_SYNTHETIC, KIND_PORT } RowKind;

/* One figure of one row. */
typedef struct {
    const char *target; /* from figure_defs or port_size_columns */
    RowKind kind;
    const char *group, *name, *params; /* its family or suite; its function or port */
    double actual;
    Range predicted;
    double baseline; /* the analytic model alone; for a port, a power law in cpu_sloc alone */
    bool in_range;
} Outcome;

typedef VEC(Outcome) Outcomes;

/* Each row is predicted by a model, ranges included, that was fitted without its family or suite. */
Outcomes outcomes_cross_validated(const Dataset *dataset, Arena *arena);

/* `rows` as predicted by `model`, which was fitted to `training`. */
Outcomes outcomes_of_model(const Model *model, const Dataset *training, const Dataset *rows, Arena *arena);

#endif
