/* kernels: 3. C that C++ would refuse, or would read otherwise. */
#include "../case.h"

#include <assert.h>
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>

#define SCALE (1.0 / 3)
#define WIDTH 2 + 1
#define AT (i * 1 + 0)
#define LARGER(a, b)                                                                                         \
    __extension__({                                                                                          \
        const __typeof__(a) first = (a), second = (b);                                                       \
        first > second ? first : second;                                                                     \
    })

typedef enum { GENTLE, HARSH = 4 } Mode;
typedef struct float3 {
    float x, y, new;
} float3;
typedef float Pair[2];

static float max(float a, float b) {
    return a > b ? a + 1 : b;
}

static double respond(Mode mode, double x) {
    switch (mode) {
    case GENTLE:;
        const double half = x / 2;
        return half;
    case HARSH:
        x *= x;
        /* falls through */
    default:
        return x + 'a';
    }
}

void subject(int this, const void *gpu, double *class, float *y1, int *blockIdx,
             const unsigned char *Launch) {
    const float *in = gpu;
    Mode mode = this % 2 ? GENTLE : HARSH;
    for (int i = 0; i < this; i++) {
        assert(in[i] > 0);
        const float3 template = {.new = in[i], .x = i};
        const Pair pair = {class[i], i};
        class[AT] = sqrt(in[i]) * SCALE + pow(in[i], 2) + 2 * WIDTH +
                    respond(mode, template.new + template.y) + abs(-i) + M_PI * sizeof(float3);
        y1[i] =
            max(pair[0], pair[1]) + LARGER(in[i], 1.5F) + - -in[i] + (isnan(in[i]) ? INFINITY : FLT_EPSILON);
    }
    for (int i = 0; i < this; i++) {
        uint32_t hash = (uint32_t)i * 2654435761U;
        hash ^= hash >> 15 | Launch[i] << 3;
        if (hash % 3 == 0)
            goto skip;
        const int ones = __builtin_popcount(hash) + __builtin_ctz(hash | 256);
        blockIdx[i] = ones - (INT_MIN < i) + (int)(hash / (i + 1U) % 1000);
    skip:
        blockIdx[i]++;
    }
    for (int i = 0; i < this; i++) {
        if (y1[i] < 0)
            exit(3);
        int exponent = 0;
        class[i] = frexp(class[i], &exponent) + fmin(y1[i], exponent);
    }
}

void exercise(void (*version)(void), int n) {
    CALL(n, floats(n), doubles(n), floats(n), ints(n, 9), bytes(n));
}
