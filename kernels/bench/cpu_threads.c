/* What OpenMP costs, and how arithmetic scales over the threads. */
#include "cpu.h"

#include <omp.h>

CpuBench cpu_fma_f32_vector, cpu_exp_f64_scalar, cpu_fma_f64_latency;

/* Every thread runs the whole of a one-thread benchmark. */
static double on_each_thread(CpuBench *bench, CpuBenchArgs *args) {
    double units = 0;
#pragma omp parallel num_threads(args->threads) reduction(+ : units)
    units += bench(args);
    return units;
}

CPU_BENCH(vector_scaling) {
    return on_each_thread(cpu_fma_f32_vector, args);
}

CPU_BENCH(scalar_scaling) {
    return on_each_thread(cpu_exp_f64_scalar, args);
}

CPU_BENCH(latency_scaling) {
    return on_each_thread(cpu_fma_f64_latency, args);
}

CPU_BENCH(fork_join) {
    REPEATED {
#pragma omp parallel for num_threads(args->threads)
        for (int i = 0; i < args->threads; i++)
            KEEP_MEMORY(args);
    }
    return 1;
}

CPU_BENCH(reduction) {
    REPEATED {
        double sum = 0;
#pragma omp parallel for num_threads(args->threads) reduction(+ : sum)
        for (int i = 0; i < args->threads; i++)
            sum += i;
        KEEP_f64(sum);
    }
    return 1;
}

/* Additions to random places in the footprint. */
#define ATOMICS(name, T)                                                                                     \
    CPU_BENCH(atomic_##name) {                                                                               \
        enum { COUNT = 64 };                                                                                 \
        _Pragma("omp parallel num_threads(args->threads)") {                                                 \
            T *bins = args->data;                                                                            \
            const size_t mask = args->bytes / sizeof(T) - 1;                                                 \
            uint64_t counter = (uint64_t)omp_get_thread_num() << 40;                                         \
            REPEATED for (int i = 0; i < COUNT; i++) {                                                       \
                T *bin = &bins[scramble(counter++) & mask];                                                  \
                _Pragma("omp atomic") *bin += 1;                                                             \
            }                                                                                                \
        }                                                                                                    \
        return (double)COUNT * args->threads;                                                                \
    }
ATOMICS(i32, uint32_t)
ATOMICS(f32, float)
