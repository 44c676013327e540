/* Runs the kernels and copies of the GPU probe as repeatable loads. */
#ifndef KERNELS_PROBE_GPU_BENCH_H
#define KERNELS_PROBE_GPU_BENCH_H

#include "kernels/bench/gpu.h"
#include "kernels/gpu/gpu.h"
#include "kernels/timing/samples.h"

typedef enum {
    REPEAT_IN_KERNEL, /* the kernel loops over GpuBenchArgs.repeats */
    REPEAT_IN_GRID,   /* the grid is repeated along y */
    REPEAT_LAUNCH,    /* launches follow each other without waiting */
    REPEAT_LAUNCH_SYNC,
    REPEAT_LAUNCH_READ, /* each launch is followed by a copy of 4 bytes to the host */
} Repetition;

typedef struct {
    Gpu *gpu;
    void *function;
    Repetition repetition;
    size_t threads; /* in blocks of GPU_BLOCK_THREADS, or in one smaller block */
    long scale;     /* repeats for each that is asked for; 0 means 1 */
    GpuBenchArgs args;
} KernelRun;

typedef struct {
    Gpu *gpu;
    void *device, *host;
    size_t bytes;
} BufferRun;

/* The loads borrow their descriptions. */
Load gpu_bench_kernel(KernelRun *run);
Load gpu_bench_upload(BufferRun *run);
Load gpu_bench_download(BufferRun *run);
/* Allocates and frees `bytes`. */
Load gpu_bench_alloc(BufferRun *run);

#endif
