/* A row's port: run once and checked, and then timed by replaying its phases. */
#ifndef KERNELS_ROWS_ON_GPU_H
#define KERNELS_ROWS_ON_GPU_H

#include "kernels/rows/rig.h"
#include "kernels/runtime/gpuworth_calls.h"

typedef struct {
    const SuiteKernel *driver;
    GpuworthCalls *calls; /* in the library of F_gpu; NULL for our suite's own ports */
    void *module;
} LoadedPort;

/* Whether its outputs are right; if not, the result's note says why. CUDA's failures stay in the Gpu. */
bool on_gpu(Row *row, const LoadedPort *port);

#endif
