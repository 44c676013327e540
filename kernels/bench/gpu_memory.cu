/* Launches, memory and atomics. Kernels with a thread per element are repeated along the grid's y. */
#include "gpu.cuh"

#define EACH_STEP                                                                                            \
    for (int repeat = 0; repeat < args.repeats; repeat++)                                                    \
    _Pragma("unroll") for (int step = 0; step < GPU_STEPS; step++)

GPU_BENCH(empty) {}

GPU_BENCH(block_reduce) {
    grid_add((float *)args.data, (float)threadIdx.x);
}

/* Random values, since zeros take less power to move. */
GPU_BENCH(fill) {
    if (thread_index() < args.count)
        ((float *)args.data)[thread_index()] = 1 + scramble(thread_index()) * 0x1p-32f;
}

GPU_BENCH(read) {
    if (thread_index() < args.count)
        use(args, ((const float *)args.data)[thread_index()]);
}

GPU_BENCH(triad) {
    float *a = (float *)args.data + thread_index();
    if (thread_index() < args.count)
        *a = a[args.count] + 0.5f * a[2 * args.count];
}

GPU_BENCH(triad_wide) {
    float4 *a = (float4 *)args.data + thread_index();
    if (thread_index() < args.count) {
        const float4 b = a[args.count], c = a[2 * args.count];
        *a = make_float4(b.x + 0.5f * c.x, b.y + 0.5f * c.y, b.z + 0.5f * c.z, b.w + 0.5f * c.w);
    }
}

/* Coalesced loads that pass L1 by. */
GPU_BENCH(l2_read) {
    const float4 *values = (const float4 *)args.data;
    float sum = 0;
    EACH_STEP {
        const float4 value =
            __ldcg(&values[(thread_index() + (repeat * GPU_STEPS + step) * 4352) & (args.count - 1)]);
        sum += value.x + value.y + value.z + value.w;
    }
    use(args, sum);
}

/* `lane_stride` is in floats. The addresses seem to change, so that no load leaves the loop. */
static __device__ void load_from_l1(const GpuBenchArgs &args, int lane_stride, int step_stride) {
    const float *values = (const float *)args.data + threadIdx.x % 32 * lane_stride;
    float sum = 0;
    EACH_STEP sum += values[repeat * args.zero + step * step_stride];
    use(args, sum);
}

GPU_BENCH(l1_loads) {
    load_from_l1(args, 1, 32);
}

GPU_BENCH(l1_scattered_loads) {
    load_from_l1(args, 32, 1);
}

static __device__ unsigned random_place(const GpuBenchArgs &args, int repeat, int step) {
    return scramble((repeat * GPU_STEPS + step) * gridDim.x * blockDim.x + thread_index()) & (args.count - 1);
}

GPU_BENCH(gather) {
    float sum = 0;
    EACH_STEP sum += ((const float *)args.data)[random_place(args, repeat, step)];
    use(args, sum);
}

GPU_BENCH(scatter) {
    EACH_STEP((float *)args.data)[random_place(args, repeat, step)] = 1 + threadIdx.x;
}

/* One each, as in a port: a loop of them on one address would take seconds. */
template <typename T> static __device__ void add_somewhere(const GpuBenchArgs &args) {
    atomicAdd((T *)args.data + random_place(args, 0, blockIdx.y), (T)1);
}

GPU_BENCH(atomic_i32) {
    add_somewhere<int>(args);
}

GPU_BENCH(atomic_f32) {
    add_somewhere<float>(args);
}

GPU_BENCH(atomic_f64) {
    add_somewhere<double>(args);
}

/* Puts `count` lines on one cycle, by a linear congruential generator of full period. */
GPU_BENCH(link) {
    const unsigned line = thread_index(), words = GPU_LINE_BYTES / sizeof(unsigned);
    if (line < args.count)
        ((unsigned *)args.data)[line * words] = ((line * 1664525 + 1013904223) & (args.count - 1)) * words;
    if (line == 0)
        args.state[0] = 0;
}

GPU_BENCH(chase) {
    unsigned at = args.state[0];
    EACH_STEP at = ((const unsigned *)args.data)[at];
    args.state[0] = at;
}
