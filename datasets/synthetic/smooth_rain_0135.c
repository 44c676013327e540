/* On float: 3-D stencil. */
#include <stdint.h>

void smooth_rain_0135(int n, const float *restrict rain, float *restrict soil) {
    for (int i = 1; i < n - 1; i++) {
        for (int j = 1; j < n - 1; j++) {
            for (int k = 1; k < n - 1; k++) {
                const int at = (i * n + j) * n + k;
                const float part = rain[((i - 1) * n + j - 1) * n + k - 1] + rain[((i - 1) * n + j - 1) * n + k];
                const float part2 = part + rain[((i - 1) * n + j - 1) * n + k + 1] + rain[((i - 1) * n + j) * n + k - 1];
                const float part3 = part2 + rain[((i - 1) * n + j) * n + k] + rain[((i - 1) * n + j) * n + k + 1];
                const float part4 = part3 + rain[((i - 1) * n + j + 1) * n + k - 1] + rain[((i - 1) * n + j + 1) * n + k];
                const float part5 = part4 + rain[((i - 1) * n + j + 1) * n + k + 1] + rain[(i * n + j - 1) * n + k - 1];
                const float part6 = part5 + rain[(i * n + j - 1) * n + k] + rain[(i * n + j - 1) * n + k + 1];
                const float part7 = part6 + rain[(i * n + j) * n + k - 1] + rain[(i * n + j) * n + k + 1];
                const float part8 = part7 + rain[(i * n + j + 1) * n + k - 1] + rain[(i * n + j + 1) * n + k];
                const float part9 = part8 + rain[(i * n + j + 1) * n + k + 1] + rain[((i + 1) * n + j - 1) * n + k - 1];
                const float part10 = part9 + rain[((i + 1) * n + j - 1) * n + k] + rain[((i + 1) * n + j - 1) * n + k + 1];
                const float part11 = part10 + rain[((i + 1) * n + j) * n + k - 1] + rain[((i + 1) * n + j) * n + k];
                const float part12 = part11 + rain[((i + 1) * n + j) * n + k + 1] + rain[((i + 1) * n + j + 1) * n + k - 1];
                const float part13 = part12 + rain[((i + 1) * n + j + 1) * n + k] + rain[((i + 1) * n + j + 1) * n + k + 1];
                const float t = (part13 + rain[at]) * (1.0f / 27);
                soil[at] = t * (t + 0.75f);
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void smooth_rain_0135_setup(int n, float *rain, float *soil) {
    for (int i = 0; i < n * n * n; i++)
        rain[i] = 0.5 + scramble(i, 10) / 4294967296.0;
    for (int i = 0; i < n * n * n; i++)
        soil[i] = 0.5 + scramble(i, 11) / 4294967296.0;
}
