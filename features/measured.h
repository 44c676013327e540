/* The analyser as calibration and training use it: the workload of a whole function that was measured. */
#ifndef FEATURES_MEASURED_H
#define FEATURES_MEASURED_H

#include "features/analysis.h"
#include "features/work/sizes.h"

typedef struct {
    Workload work; /* of all its regions, one after another */
    /* A real share of the work is in regions without a port. The harness times only what runs on the GPU. */
    bool is_partly_serial;
} MeasuredWork;

/* Appends the items of "n=1024 dt=0.5 shift=-1". A name that is there already gets the new value. */
bool measured_parse_params(Arena *arena, const char *text, NamedValues *values, Diag *diag);
const char *measured_params_text(Arena *arena, const NamedValues *values);

/* `analysis` is of that function alone. Fails if a size has no value, or a region doesn't run once a call.
 */
bool measured_function(Arena *arena, Analysis *analysis, const NamedValues *params, MeasuredWork *measured,
                       Diag *diag);

/* Keeps parsed files between calls. */
typedef struct MeasuredSources MeasuredSources;

MeasuredSources *measured_open(void);
void measured_close(MeasuredSources *sources);
/* The same for a function that must have exactly one region, in this process. The workload lives in `arena`.
 */
bool measured_workload(MeasuredSources *sources, const char *path, const char *function, const char *params,
                       Arena *arena, Workload *work, Diag *diag);

typedef struct {
    const char *path, *function, *params;
    MeasuredWork result;
    const char *failure; /* or NULL */
} MeasuredRequest;

/* Answers them all, in worker processes that parse each file once. The answers live in `arena`. */
void measured_analyse(Arena *arena, MeasuredRequest *requests, size_t count);

#endif
