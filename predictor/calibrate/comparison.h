/* Predicted beside measured, for the rows of a measurement table. */
#ifndef PREDICTOR_CALIBRATE_COMPARISON_H
#define PREDICTOR_CALIBRATE_COMPARISON_H

#include "model/model.h"
#include "predictor/calibrate/bundles.h"

#include <jansson.h>

/* Appends an object to `list` for each of the `wanted` rows that the table has. Each is
   predicted on the profile of its own run. */
bool comparison_add_table(Arena *arena, const Model *model, const char *path, const RowNames *wanted,
                          json_t *list, Diag *diag);
/* The same for a table, or all tables of a results folder, and the functions that match `only`. */
bool comparison_add_results(Arena *arena, const Model *model, const char *path, TextList only, json_t *list,
                            Diag *diag);

/* Every figure of a single row, or a line for each of many. */
void comparison_print(Arena *arena, const json_t *list);

#endif
