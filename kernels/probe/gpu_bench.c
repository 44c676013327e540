#include "kernels/probe/gpu_bench.h"

enum { MAX_GRID_Y = 65535 };

static void launch(KernelRun *run, long in_kernel, long in_grid) {
    const unsigned blocks = (unsigned)((run->threads + GPU_BLOCK_THREADS - 1) / GPU_BLOCK_THREADS);
    const unsigned threads = run->threads < GPU_BLOCK_THREADS ? (unsigned)run->threads : GPU_BLOCK_THREADS;
    run->args.repeats = (int)in_kernel;
    GPU_CALL(run->gpu, cuLaunchKernel, run->function, blocks, (unsigned)in_grid, 1, threads, 1, 1, 0, NULL,
             (void *[]){&run->args}, NULL);
}

static void run_kernel(void *context, long repeats) {
    KernelRun *run = context;
    unsigned word = 0;
    for (long left = repeats * (run->scale ? run->scale : 1), now = 1; left > 0; left -= now) {
        switch (run->repetition) {
        case REPEAT_IN_KERNEL:
            now = left;
            launch(run, now, 1);
            break;
        case REPEAT_IN_GRID:
            now = left < MAX_GRID_Y ? left : MAX_GRID_Y;
            launch(run, 1, now);
            break;
        case REPEAT_LAUNCH:
            launch(run, 1, 1);
            break;
        case REPEAT_LAUNCH_SYNC:
            launch(run, 1, 1);
            gpu_synchronise(run->gpu);
            break;
        case REPEAT_LAUNCH_READ:
            launch(run, 1, 1);
            GPU_CALL(run->gpu, cuMemcpyDtoH_v2, &word, run->args.state, sizeof word);
            break;
        }
    }
    gpu_synchronise(run->gpu);
}

/* An upload from pageable memory may return before its data has arrived. */
static void run_upload(void *context, long repeats) {
    BufferRun *run = context;
    for (long i = 0; i < repeats; i++) {
        GPU_CALL(run->gpu, cuMemcpyHtoD_v2, run->device, run->host, run->bytes);
        gpu_synchronise(run->gpu);
    }
}

static void run_download(void *context, long repeats) {
    BufferRun *run = context;
    for (long i = 0; i < repeats; i++)
        GPU_CALL(run->gpu, cuMemcpyDtoH_v2, run->host, run->device, run->bytes);
}

static void run_alloc(void *context, long repeats) {
    BufferRun *run = context;
    for (long i = 0; i < repeats; i++) {
        void *device = NULL;
        GPU_CALL(run->gpu, cuMemAlloc_v2, &device, run->bytes);
        GPU_CALL(run->gpu, cuMemFree_v2, device);
    }
}

Load gpu_bench_kernel(KernelRun *run) {
    return (Load){run_kernel, run};
}

Load gpu_bench_upload(BufferRun *run) {
    return (Load){run_upload, run};
}

Load gpu_bench_download(BufferRun *run) {
    return (Load){run_download, run};
}

Load gpu_bench_alloc(BufferRun *run) {
    return (Load){run_alloc, run};
}
