/* Memory over a footprint. The threads share the work, and fork only once for all the repeats. */
#include "cpu.h"

#include <omp.h>

enum { LINE_BYTES = 64, LINE_WORDS = LINE_BYTES / 4, ROW_LINES = 65, WALK_STEPS = 4096 };

#define EACH_THREAD _Pragma("omp parallel num_threads(args->threads)")

/* Whole units of `unit_bytes` in one thread's part of the footprint. */
static size_t units_per_thread(const CpuBenchArgs *args, size_t unit_bytes) {
    return args->bytes / (size_t)args->threads / unit_bytes;
}

static void *own_part(const CpuBenchArgs *args) {
    return (char *)args->data +
           (size_t)omp_get_thread_num() * units_per_thread(args, LINE_BYTES) * LINE_BYTES;
}

CPU_BENCH(fill) {
    float *values = args->data;
#pragma omp parallel for num_threads(args->threads)
    for (size_t i = 0; i < args->bytes / sizeof *values; i++)
        values[i] = 1;
    return (double)args->bytes;
}

/* Several sums, so that the additions never wait for each other. */
CPU_BENCH(read) {
    enum { SUMS = VECTOR_BYTES / sizeof(uint32_t) * 4 };
    const size_t count = units_per_thread(args, SUMS * sizeof(float)) * SUMS;
    EACH_THREAD {
        const uint32_t *values = own_part(args);
        uint32_t sums[SUMS] = {0}, total = 0;
        REPEATED for (const uint32_t *at = values; at != values + count; at += SUMS) {
            KEEP_i64(at);
            for (int j = 0; j < SUMS; j++)
                sums[j] += at[j];
        }
        for (int j = 0; j < SUMS; j++)
            total += sums[j];
        KEEP_i32(total);
    }
    return (double)(count * sizeof(float)) * args->threads;
}

CPU_BENCH(triad) {
    const size_t count = units_per_thread(args, (size_t)3 * LINE_BYTES) * LINE_WORDS;
    EACH_THREAD {
        float *a = own_part(args);
        const float *b = a + count, *c = b + count;
        float scale = 0; /* every value stays 1 */
        KEEP_f32(scale);
        REPEATED {
            for (size_t i = 0; i < count; i++)
                a[i] = b[i] + scale * c[i];
            KEEP_MEMORY(a);
        }
    }
    return (double)(3 * count * sizeof(float)) * args->threads;
}

CPU_BENCH(stride) {
    const size_t rows = units_per_thread(args, (size_t)ROW_LINES * LINE_BYTES);
    EACH_THREAD {
        const volatile uint32_t *matrix = own_part(args);
        REPEATED for (size_t line = 0; line < ROW_LINES; line++) {
            for (size_t row = 0; row < rows; row++)
                (void)matrix[(row * ROW_LINES + line) * LINE_WORDS];
        }
    }
    return (double)(rows * ROW_LINES) * args->threads;
}

CPU_BENCH(gather) {
    const uint64_t steps = (uint64_t)args->repeats * WALK_STEPS;
    EACH_THREAD {
        const volatile uint32_t *table = args->data;
        const size_t mask = args->bytes / sizeof *table - 1;
        const uint64_t first = args->position + (uint64_t)omp_get_thread_num() * steps;
        for (uint64_t i = first; i < first + steps; i++)
            (void)table[scramble(i) & mask];
    }
    args->position += steps * (uint64_t)args->threads;
    return (double)WALK_STEPS * args->threads;
}

/* Puts every line on one cycle, by a linear congruential generator of full period. Fill again afterwards. */
CPU_BENCH(link) {
    uint32_t *words = args->data;
    const size_t lines = args->bytes / LINE_BYTES;
    for (size_t line = 0; line < lines; line++)
        words[line * LINE_WORDS] = (uint32_t)((line * 1664525 + 1013904223) & (lines - 1)) * LINE_WORDS;
    args->position = 0;
    return (double)lines;
}

CPU_BENCH(chase) {
    const uint32_t *words = args->data;
    uint64_t at = args->position;
    REPEATED for (int i = 0; i < WALK_STEPS; i++) at = words[at];
    args->position = at;
    return WALK_STEPS;
}
