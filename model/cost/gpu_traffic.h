/* How much of each array the GPU's caches let through in one launch. */
#ifndef MODEL_COST_GPU_TRAFFIC_H
#define MODEL_COST_GPU_TRAFFIC_H

#include "model/cost/gpu_launch.h"

/* Where one array's sectors come from in one launch. */
typedef struct {
    double l2_bytes, dram_bytes; /* read through L1 by regular accesses */
    double l1_share, l2_share;   /* of its random accesses, those that each cache serves */
    double cold_share;           /* of its footprint, what L2 no longer holds from the last launch */
    double requested_lines, requested_bytes; /* by warps, in regular reads */
} ArrayTraffic;

/* One for each array. `loops` is as for gpu_memory_cost. */
ArrayTraffic *array_traffic(const Launch *launch, WorkLoop *loops, Arena *scratch);

#endif
