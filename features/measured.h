/* The analyser as training uses it: the workload of a function that was measured. */
#ifndef FEATURES_MEASURED_H
#define FEATURES_MEASURED_H

#include "base/arena.h"
#include "base/diag.h"
#include "features/work/workload.h"

/* Keeps parsed files between calls. */
typedef struct MeasuredSources MeasuredSources;

MeasuredSources *measured_open(void);
void measured_close(MeasuredSources *sources);

/* `params` is "n=1024 steps=10". Fails unless the function has exactly one region and `params` gives every
   size. The workload lives in `arena`. */
bool measured_workload(MeasuredSources *sources, const char *path, const char *function, const char *params,
                       Arena *arena, Workload *work, Diag *diag);

#endif
