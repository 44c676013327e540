/* What a model has fitted, as members of a JSON object. */
#ifndef MODEL_STORE_FIT_JSON_H
#define MODEL_STORE_FIT_JSON_H

#include "model/store/json_fields.h"
#include "model/store/model_file.h"

json_t *fit_to_json(const CostFit *cost, const EffortFit *effort);
/* False if anything is missing, or the inputs aren't this release's. */
bool fit_from_json(const json_t *json, CostFit *cost, EffortFit *effort, Arena *arena);

#endif
