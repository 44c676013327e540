/* The analytic price of a region's port: its kernels, the board's power during them, and its transfers. */
#ifndef MODEL_COST_GPU_H
#define MODEL_COST_GPU_H

#include "model/cost/timing.h"
#include "model/machine/profile.h"

typedef struct {
    int loop;
    double launches, threads;
    Timing timing; /* of all launches */
    double joules;
} KernelCost;

/* The share of the kernels' time for which each part of the GPU is fully busy. */
typedef struct {
    double arithmetic, l1, l2, dram, sms;
} GpuLoad;

typedef struct {
    Timing timing;
    double watts; /* 0 if the profile has no power figures */
    GpuLoad load;
    KernelCost *kernels;
    size_t kernel_count;
} GpuCost;

/* `kernels` lives in `arena`. */
GpuCost gpu_cost(const GpuProfile *gpu, const Workload *work, Arena *arena, Arena *scratch);

typedef struct {
    double upload_s, download_s;
} TransferCost;

TransferCost transfer_cost(const GpuProfile *gpu, const Workload *work, bool pinned);

#endif
