/* Times work that is repeated, and stops as soon as its median is known well enough. */
#ifndef KERNELS_TIMING_SAMPLER_H
#define KERNELS_TIMING_SAMPLER_H

#include "kernels/timing/samples.h"

/* Work that changes its own inputs has them put back after every `period` repeats, outside the timing. */
typedef struct {
    Load load;
    void (*restore)(void *context); /* gets the load's context */
    long period;                    /* 0 for never */
} Repeated;

typedef struct {
    Repeated work;
    Budget budget;
    Samples samples;             /* seconds per repeat */
    long batch, unrestored_left; /* repeats */
    double start_s, restoring_s;
} Sampler;

Sampler sampler_start(Repeated work, Budget budget);
/* A call that has just been made, perhaps with cold caches. It counts if it was too long for that to matter.
 */
void sampler_offer(Sampler *sampler, double seconds);
/* Runs one batch, which is long enough that reading the clock doesn't count. Returns its timed seconds. */
double sampler_run_batch(Sampler *sampler);
/* Runs one batch and keeps its time. */
void sampler_step(Sampler *sampler);
bool sampler_is_done(const Sampler *sampler);
/* Steps until it is done. */
Summary sampler_finish(Sampler *sampler);

#endif
