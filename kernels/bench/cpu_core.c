/* One core's clock, L1 accesses and branches. */
#include "cpu.h"

enum { COUNT = 256 };

typedef float Vector __attribute__((vector_size(VECTOR_BYTES)));

/* A register operand, since some processors fold the addition of a constant away. */
CPU_BENCH(cycle) {
    uint64_t chain = 0, step = 1;
    KEEP_i64(step);
    REPEATED UNROLLED for (int i = 0; i < COUNT; i++) {
        chain += step;
        KEEP_i64(chain);
    }
    return COUNT;
}

#define ACCESSES(name, T)                                                                                    \
    CPU_BENCH(load_##name) {                                                                                 \
        REPEATED UNROLLED for (const volatile T *at = args->data, *end = at + COUNT; at != end; at++) {      \
            T value = *at;                                                                                   \
            KEEP_f32(value);                                                                                 \
        }                                                                                                    \
        return COUNT;                                                                                        \
    }                                                                                                        \
    CPU_BENCH(store_##name) {                                                                                \
        const T value = *(const T *)args->data;                                                              \
        REPEATED UNROLLED for (volatile T *at = args->data, *end = at + COUNT; at != end; at++) *at = value; \
        return COUNT;                                                                                        \
    }
ACCESSES(scalar, float)
ACCESSES(vector, Vector)

CPU_BENCH(store_forward) {
    volatile float *place = args->data;
    REPEATED UNROLLED for (int i = 0; i < COUNT; i++) *place = *place;
    return COUNT;
}

/* Branches on loaded bytes. There are too many for a predictor to learn. */
enum { BRANCH_COUNT = 1 << 18 };
static uint8_t coins[BRANCH_COUNT];

__attribute__((constructor)) static void toss_coins(void) {
    for (uint64_t i = 0; i < BRANCH_COUNT; i++)
        coins[i] = scramble(i) >> 31;
}

static double branch_below(const CpuBenchArgs *args, int threshold) {
    KEEP_i32(threshold);
    REPEATED for (int i = 0; i < BRANCH_COUNT; i++) {
        if (coins[i] < threshold)
            KEEP_i32(threshold);
    }
    return BRANCH_COUNT;
}

CPU_BENCH(branch_steady) {
    return branch_below(args, 2);
}

/* Half of these are mispredicted. */
CPU_BENCH(branch_random) {
    return branch_below(args, 1);
}
