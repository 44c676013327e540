/* What the GPU benchmarks share with each other. */
#ifndef KERNELS_BENCH_GPU_CUH
#define KERNELS_BENCH_GPU_CUH

#include "../suite/device.cuh"
#include "gpu.h"

#define GPU_BENCH(name) KERNEL void gpu_##name(GpuBenchArgs args)

static __device__ inline unsigned thread_index() {
    return blockIdx.x * blockDim.x + threadIdx.x;
}

/* The finaliser of MurmurHash3. */
static __device__ inline unsigned scramble(unsigned bits) {
    bits = (bits ^ (bits >> 16)) * 0x85ebca6bu;
    bits = (bits ^ (bits >> 13)) * 0xc2b2ae35u;
    return bits ^ (bits >> 16);
}

/* Makes the compiler compute `value`, which is all but never stored. */
template <typename T> static __device__ void use(const GpuBenchArgs &args, T value) {
    if (value == (T)12345)
        args.state[1] = 1;
}

#endif
