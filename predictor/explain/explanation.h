/* One region in depth. */
#ifndef PREDICTOR_EXPLAIN_EXPLANATION_H
#define PREDICTOR_EXPLAIN_EXPLANATION_H

#include "predictor/advice/advice.h"

/* The region's entry of `advise`, with "loops", "gain", "work", "breakdown", "curve" and "changes". */
json_t *explanation_json(Arena *arena, const Session *session, const Advice *advice);
void explanation_print(const Session *session, const json_t *region);

#endif
