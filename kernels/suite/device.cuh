/* What every port shares. It includes nothing, so that nvcc and NVRTC both take it. */
#ifndef KERNELS_SUITE_DEVICE_CUH
#define KERNELS_SUITE_DEVICE_CUH

#define KERNEL extern "C" __global__

/* The thread's place in the grid. */
#define THREAD_X ((int)(blockIdx.x * blockDim.x + threadIdx.x))
#define THREAD_Y ((int)(blockIdx.y * blockDim.y + threadIdx.y))
#define THREAD_Z ((int)blockIdx.z)

/* Combines one value from each of the block's 256 threads; true in the one thread that has the result. */
template <typename T, typename Combine> static __device__ bool block_reduce(T &value, Combine combine) {
    __shared__ T of_warp[8];
    const unsigned thread = threadIdx.y * blockDim.x + threadIdx.x;
    for (int offset = 16; offset > 0; offset /= 2)
        value = combine(value, __shfl_down_sync(0xffffffffu, value, offset));
    __syncthreads(); /* an earlier reduction may still be reading of_warp */
    if (thread % 32 == 0)
        of_warp[thread / 32] = value;
    __syncthreads();
    if (thread == 0)
        for (int warp = 1; warp < 8; warp++)
            value = combine(value, of_warp[warp]);
    return thread == 0;
}

/* Reductions over the whole grid. Every thread of a block must make the call. */
template <typename T> static __device__ void grid_add(T *total, T value) {
    if (block_reduce(value, [](T a, T b) { return a + b; }))
        atomicAdd(total, value);
}

/* For values that aren't negative, whose bit patterns are ordered as the numbers are. */
static __device__ inline void grid_max(float *largest, float value) {
    if (block_reduce(value, [](float a, float b) { return fmaxf(a, b); }))
        atomicMax((int *)largest, __float_as_int(value));
}

#endif
