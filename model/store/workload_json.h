/* A workload as JSON, so that a model file can be refitted without the sources. */
#ifndef MODEL_STORE_WORKLOAD_JSON_H
#define MODEL_STORE_WORKLOAD_JSON_H

#include "features/work/workload.h"
#include "model/store/json_fields.h"

json_t *workload_to_json(const Workload *work);
/* False unless every index and depth in it is valid. */
bool workload_from_json(const json_t *json, Workload *work, Arena *arena);

#endif
