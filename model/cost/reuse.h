/* Reuse distances. A line that a loop touches again in its next iteration has waited for everything that one
   iteration touches, so it costs what a repeated sweep of that many bytes does, and the profile holds such
   sweeps as curves. These are the layer conditions of Stengel et al. (ICS 2015) without cache sizes. */
#ifndef MODEL_COST_REUSE_H
#define MODEL_COST_REUSE_H

#include "base/arena.h"
#include "features/work/workload.h"

enum { PAGE_BYTES = 4096 };

/* One array in one loop. */
typedef struct {
    double entry_bytes;     /* distinct lines of one entry, inner loops included */
    double iteration_bytes; /* the same of one iteration */
    double asked_bytes;     /* lines that the body doesn't reuse within one iteration, over the region */
    double new_share;       /* of those, the share that the loop doesn't reuse either; 0 at the root */
    long alignment;         /* the power of two up to PAGE_BYTES that divides every inner stride; or 0 */
    bool is_irregular;      /* this loop moves an access unpredictably */
    bool is_read, is_written;
} ArrayUse;

typedef struct {
    const Workload *work;
    double line_bytes;
    ArrayUse *uses;
    double *iteration_bytes; /* by loop: of all arrays */
    double *crowded_bytes;   /* the same as a cache indexed by page offset sees it */
} Reuse;

Reuse reuse_measure(const Workload *work, double line_bytes, Arena *arena);

static inline ArrayUse *reuse_of(const Reuse *reuse, int loop, int array) {
    return &reuse->uses[(size_t)loop * reuse->work->array_count + (size_t)array];
}

/* The share of repeated sweeps over `working_bytes` that a cache serves. */
double sweep_hit_share(double working_bytes, double capacity_bytes);

#endif
