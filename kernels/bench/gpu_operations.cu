/* Each operation two ways: several independent chains in every thread, and one chain. */
#include "gpu.cuh"
#include "operations.h"

/* The compiler knows nothing about the value afterwards, so it can't shorten a chain by algebra. */
static __device__ void keep(i32 &value) {
    asm volatile("" : "+r"(value));
}

static __device__ void keep(i64 &value) {
    asm volatile("" : "+l"(value));
}

static __device__ void keep(f32 &value) {
    asm volatile("" : "+f"(value));
}

static __device__ void keep(f64 &value) {
    asm volatile("" : "+d"(value));
}

/* `advance` does two steps on a pair of values. */
template <typename T, int CHAINS, typename Advance>
static __device__ void run_chains(const GpuBenchArgs &args, Advance advance, T scale = 1) {
    T first[CHAINS], second[CHAINS];
    for (int k = 0; k < CHAINS; k++)
        first[k] = second[k] = scale * OPERAND_V(T, scramble(thread_index() * CHAINS + k) * 0x1p-32f);
#pragma unroll 1
    for (int repeat = 0; repeat < args.repeats; repeat++)
#pragma unroll
        for (int step = 0; step < GPU_STEPS; step += 2 * CHAINS)
#pragma unroll
            for (int k = 0; k < CHAINS; k++)
                advance(first[k], second[k]);
    for (int k = 0; k < CHAINS; k++)
        use(args, first[k] + second[k]);
}

#define BOTH_WAYS(name, T, advance)                                                                          \
    GPU_BENCH(name##_##T##_rate) {                                                                           \
        run_chains<T, 4>(args, advance);                                                                     \
    }                                                                                                        \
    GPU_BENCH(name##_##T##_latency) {                                                                        \
        run_chains<T, 1>(args, advance);                                                                     \
    }

#define COMBINE(name, T, expression, operations)                                                             \
    static __device__ T name##_##T(T x, T v) {                                                               \
        x = expression;                                                                                      \
        keep(x);                                                                                             \
        return x;                                                                                            \
    }                                                                                                        \
    BOTH_WAYS(name, T, [](T &a, T &b) { b = name##_##T(a = name##_##T(a, b), b); })

#define MAP(name, T, expression, operations)                                                                 \
    static __device__ T name##_##T(T x, T v, int zero) {                                                     \
        [[maybe_unused]] const T y = OPERAND_Y(T) + (T)zero;                                                 \
        v += x * (T)zero;                                                                                    \
        x = expression;                                                                                      \
        keep(x);                                                                                             \
        return x;                                                                                            \
    }                                                                                                        \
    BOTH_WAYS(name, T, [&](T &x, T &v) { x = name##_##T(name##_##T(x, v, args.zero), v, args.zero); })

OPERATIONS(COMBINE, MAP)

/* Power depends on how many bits change, so these values wander chaotically within [-1.9, 1.9]. */
template <typename T> static __device__ void burn(const GpuBenchArgs &args) {
    run_chains<T, 4>(
        args,
        [](T &a, T &b) {
            a = a * a - (T)1.9;
            b = b * b - (T)1.8;
        },
        (T)0.5);
}

GPU_BENCH(burn_f32) {
    burn<f32>(args);
}

GPU_BENCH(burn_f64) {
    burn<f64>(args);
}
