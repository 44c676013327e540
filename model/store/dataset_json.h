/* Training rows as JSON, with their profiles and workloads. */
#ifndef MODEL_STORE_DATASET_JSON_H
#define MODEL_STORE_DATASET_JSON_H

#include "model/data/dataset.h"
#include "model/store/json_fields.h"

json_t *dataset_to_json(const Dataset *dataset);
/* Appends to `dataset`. */
bool dataset_from_json(const json_t *json, Dataset *dataset, Arena *arena, Diag *diag);

#endif
