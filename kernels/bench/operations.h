/* The operations that a profile prices, for the CPU benchmarks, the GPU benchmarks and the probe.

   Each row is KIND(name, type, expression, operations in the expression).
   - COMBINE folds a value `v` into `x`, and may do so for ever.
   - MAP is a function of `v` and a constant `y`. Repeating it would end in a special case, so a chain of them
     is linked through `x * zero + v`. The row named `link` times that link alone; it comes first. */
#ifndef KERNELS_BENCH_OPERATIONS_H
#define KERNELS_BENCH_OPERATIONS_H

/* Unsigned, so that they may wrap. */
typedef unsigned i32;
typedef unsigned long long i64;
typedef float f32;
typedef double f64;

/* clang-format off */
#define INTEGER_OPERATIONS(COMBINE, MAP, T) \
    COMBINE(add, T, x + v, 1)               \
    COMBINE(mul, T, x * v, 1)               \
    COMBINE(logic, T, (x >> 1) ^ v, 2)      \
    MAP(link, T, v, 1)                      \
    MAP(div, T, y / v, 1)                   \
    MAP(div_const, T, v / 1000, 1)

#define FLOATING_OPERATIONS(COMBINE, MAP, T) \
    COMBINE(add, T, x + v, 1)                \
    COMBINE(mul, T, x * v, 1)                \
    COMBINE(fma, T, x * v + v, 1)            \
    MAP(link, T, v, 1)                       \
    MAP(div, T, y / v, 1)                    \
    MAP(logic, T, v < y ? v : y, 1)          \
    MAP(convert, T, (T)((int)v ^ 1), 2)      \
    MAP(minmax, T, fmin(v, y), 1)            \
    MAP(round, T, floor(v), 1)               \
    MAP(sqrt, T, sqrt(v), 1)                 \
    MAP(exp, T, exp(v), 1)                   \
    MAP(log, T, log(v), 1)                   \
    MAP(trig, T, sin(v), 1)                  \
    MAP(pow, T, pow(v, y), 1)                \
    MAP(special, T, tanh(v), 1)

#define OPERATIONS(COMBINE, MAP)           \
    INTEGER_OPERATIONS(COMBINE, MAP, i32)  \
    INTEGER_OPERATIONS(COMBINE, MAP, i64)  \
    FLOATING_OPERATIONS(COMBINE, MAP, f32) \
    FLOATING_OPERATIONS(COMBINE, MAP, f64)
/* clang-format on */

/* The operands of a MAP, with `unit` from [0, 1). */
#define IS_FLOATING(T) ((T)0.5 != 0)
#define OPERAND_V(T, unit) (IS_FLOATING(T) ? (T)(0.25 + 3 * (unit)) : (T)(1000 + 1e6 * (unit)))
#define OPERAND_Y(T) (IS_FLOATING(T) ? (T)1.7 : (T)0x3456789abcdULL)

#endif
