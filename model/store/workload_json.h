/* A workload as JSON, so that a model file can be refitted without the sources. */
#ifndef MODEL_STORE_WORKLOAD_JSON_H
#define MODEL_STORE_WORKLOAD_JSON_H

#include "features/measured.h"
#include "model/store/json_fields.h"

json_t *workload_to_json(const Workload *work);
/* False unless every index and depth in it is valid. */
bool workload_from_json(const json_t *json, Workload *work, Arena *arena);

/* One line for a row's `workload` column. With `measured` NULL, it says why the row has no workload. */
const char *workload_cell_text(Arena *arena, const MeasuredWork *measured, const char *why_not);
/* Sets either `measured` or `why_not`. */
bool workload_cell_read(Arena *arena, const char *text, MeasuredWork *measured, const char **why_not,
                        Diag *diag);

#endif
