/* What the CPU benchmarks share with the probe. They are compiled on the machine that they measure,
   with VECTOR_BYTES defined. */
#ifndef KERNELS_BENCH_CPU_H
#define KERNELS_BENCH_CPU_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    void *data;   /* aligned to a page */
    size_t bytes; /* the footprint: a power of two */
    long repeats;
    int threads;
    uint64_t position; /* where a random walk goes on, so that it doesn't meet what it has just cached */
} CpuBenchArgs;

/* Returns the units of work in one repeat. The probe finds `cpu_NAME` with dlsym. */
typedef double CpuBench(CpuBenchArgs *args);

#define CPU_BENCH(name)                                                                                      \
    CpuBench cpu_##name;                                                                                     \
    double cpu_##name(__attribute__((unused)) CpuBenchArgs *args)

#if defined(__x86_64__)
#define FLOAT_REGISTER "x"
#elif defined(__aarch64__)
#define FLOAT_REGISTER "w"
#else
#define FLOAT_REGISTER "m"
#endif

/* The compiler must compute `value`, as a scalar, and then knows nothing about it. They cost no instruction.
 */
#define KEEP_i32(value) __asm__ volatile("" : "+r"(value))
#define KEEP_i64(value) KEEP_i32(value)
#define KEEP_f32(value) __asm__ volatile("" : "+" FLOAT_REGISTER(value))
#define KEEP_f64(value) KEEP_f32(value)
/* The same for all that `pointer` reaches. */
#define KEEP_MEMORY(pointer) __asm__ volatile("" : : "r"(pointer) : "memory")

#define UNROLLED _Pragma("GCC unroll 8")
#define REPEATED for (long repeat = args->repeats; repeat > 0; repeat--)

/* 32 well-mixed bits, with no dependence from one counter to the next. */
static inline uint32_t scramble(uint64_t counter) {
    const uint64_t spread = counter * 0x9e3779b97f4a7c15u;
    return (uint32_t)(((spread ^ (spread >> 32)) * 0xbf58476d1ce4e5b9u) >> 32);
}

#endif
