/* What one launch's accesses ask of L1, L2, DRAM and the atomic units. */
#ifndef MODEL_COST_GPU_MEMORY_H
#define MODEL_COST_GPU_MEMORY_H

#include "model/cost/gpu_launch.h"
#include "model/cost/timing.h"

/* Times are of one launch on a full GPU. */
typedef struct {
    Timing l1, l2, dram, atomics;
    double *wait_ns; /* by loop, from `kernel`: what one iteration of one thread waits for its loads */
} GpuMemory;

/* `loops` is scratch space holding a copy of the workload's loops, and is left as it was. */
GpuMemory gpu_memory_cost(const Launch *launch, WorkLoop *loops, Arena *scratch);

#endif
