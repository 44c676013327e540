/* What the GPU benchmarks share with the probe. Every kernel takes one GpuBenchArgs. */
#ifndef KERNELS_BENCH_GPU_H
#define KERNELS_BENCH_GPU_H

enum {
    GPU_BLOCK_THREADS = 256,
    GPU_STEPS = 32,      /* operations or accesses of one thread in one repeat */
    GPU_LINE_BYTES = 128 /* of a pointer chase */
};

typedef struct {
    void *data;
    unsigned *state; /* two words: where a chase goes on, and a place for results */
    unsigned count;  /* elements of `data` in use; a power of two for random accesses */
    int repeats;
    int zero; /* which the compiler can't know */
} GpuBenchArgs;

#endif
