/* Each operation three ways: independent scalars, a loop that may be vectorised, and a dependent chain. */
#include "cpu.h"
#include "operations.h"

#include <tgmath.h>

/* Both arrays fit in L1. The sums fill eight vectors, enough to hide an operation's latency. */
enum { COUNT = 1024, SUMS_BYTES = 8 * VECTOR_BYTES };

#define OPERANDS(T)                                                                                          \
    static _Alignas(64) T ones_##T[COUNT], varied_##T[COUNT], results_##T[COUNT];                            \
    __attribute__((constructor)) static void fill_##T(void) {                                                \
        for (int i = 0; i < COUNT; i++) {                                                                    \
            ones_##T[i] = 1;                                                                                 \
            varied_##T[i] = OPERAND_V(T, scramble((uint64_t)i) * 0x1p-32);                                   \
        }                                                                                                    \
    }
OPERANDS(i32)
OPERANDS(i64)
OPERANDS(f32)
OPERANDS(f64)

/* A benchmark that runs `body` for each of the values, with `v` as the value. */
#define OVER_VALUES(name, T, values, unrolling, body)                                                        \
    CPU_BENCH(name) {                                                                                        \
        T y = OPERAND_Y(T), zero = 0, chain = 1;                                                             \
        KEEP_##T(y);                                                                                         \
        KEEP_##T(zero);                                                                                      \
        REPEATED {                                                                                           \
            KEEP_MEMORY(values);                                                                             \
            KEEP_MEMORY(results_##T);                                                                        \
            unrolling for (int i = 0; i < COUNT; i++) {                                                      \
                T v = values[i];                                                                             \
                body                                                                                         \
            }                                                                                                \
        }                                                                                                    \
        KEEP_##T(chain);                                                                                     \
        return COUNT;                                                                                        \
    }

#define COMBINE(name, T, expression, operations)                                                             \
    OVER_VALUES(name##_##T##_scalar, T, ones_##T, UNROLLED, const T x = y; v = expression; KEEP_##T(v);      \
                KEEP_##T(y);)                                                                                \
    OVER_VALUES(name##_##T##_latency, T, ones_##T, UNROLLED, const T x = chain; chain = expression;          \
                KEEP_##T(chain);)                                                                            \
    CPU_BENCH(name##_##T##_vector) {                                                                         \
        enum { SUMS = SUMS_BYTES / sizeof(T) };                                                              \
        T sums[SUMS];                                                                                        \
        for (int j = 0; j < SUMS; j++)                                                                       \
            sums[j] = varied_##T[j];                                                                         \
        REPEATED for (int i = 0; i < COUNT; i += SUMS) {                                                     \
            const T *values = ones_##T + i;                                                                  \
            KEEP_i64(values);                                                                                \
            _Pragma("GCC unroll 8") for (int j = 0; j < SUMS; j++) {                                         \
                const T x = sums[j], v = values[j];                                                          \
                sums[j] = expression;                                                                        \
            }                                                                                                \
        }                                                                                                    \
        for (int j = 0; j < SUMS; j++)                                                                       \
            results_##T[j] = sums[j];                                                                        \
        KEEP_MEMORY(results_##T);                                                                            \
        return COUNT;                                                                                        \
    }

#define MAP(name, T, expression, operations)                                                                 \
    OVER_VALUES(name##_##T##_scalar, T, varied_##T, UNROLLED, v = expression; KEEP_##T(v);)                  \
    OVER_VALUES(name##_##T##_latency, T, varied_##T, , v += chain * zero; chain = expression;)               \
    OVER_VALUES(name##_##T##_vector, T, varied_##T, , results_##T[i] = expression;)

OPERATIONS(COMBINE, MAP)
