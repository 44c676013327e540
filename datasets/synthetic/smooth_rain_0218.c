/* On float: 3-D stencil, data branch, 3-D row normalisation, division. */
#include <stdint.h>

void smooth_rain_0218(int rows, int cols, int depth, const float *restrict rain, const int *restrict active,
                      float *restrict soil, float *restrict runoff) {
    for (int i = 1; i < rows - 1; i++) {
        for (int j = 1; j < cols - 1; j++) {
            for (int k = 1; k < depth - 1; k++) {
                const int at = (i * cols + j) * depth + k;
                const float part = rain[((i - 1) * cols + j) * depth + k] + rain[(i * cols + j - 1) * depth + k];
                const float part2 = part + rain[(i * cols + j) * depth + k - 1] + rain[(i * cols + j) * depth + k + 1];
                const float part3 = part2 + rain[(i * cols + j + 1) * depth + k] + rain[((i + 1) * cols + j) * depth + k];
                float value;
                if (active[at]) {
                    const float t = (part3 + rain[at]) * (1.0f / 7);
                    value = t * t;
                } else {
                    value = (part3 + rain[at]) * (1.0f / 7);
                }
                soil[at] = value;
            }
        }
    }
    for (int i = 0; i < rows; i++) {
        for (int j = 0; j < cols; j++) {
            float sum = 0;
            for (int k = 0; k < depth; k++) {
                sum += soil[(i * cols + j) * depth + k];
            }
            const float mean = sum / depth;
            for (int k = 0; k < depth; k++) {
                runoff[(i * cols + j) * depth + k] = soil[(i * cols + j) * depth + k] / (1.0f + mean);
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void smooth_rain_0218_setup(int rows, int cols, int depth, float *rain, int *active, float *soil,
                            float *runoff) {
    (void)rain, (void)soil, (void)runoff;
    for (int i = 0; i < rows * cols * depth; i++)
        active[i] = scramble(i, 2) % 100 < 60;
}
