/* On float: 3-D map, square root, in place, transposed access, 3-D fold. */
#include <math.h>

static float response_of(float x, float y) {
    const float t = 0.3f * y + 0.75f;
    return fabsf(x - t * t);
}

void combine_rain_0125(int rows, int cols, int depth, const float *restrict rain, float *restrict soil,
                       const float *restrict runoff, float *restrict slope, float *restrict moisture) {
    for (int i = 0; i < rows; i++) {
        for (int j = 0; j < cols; j++) {
            for (int k = 0; k < depth; k++) {
                const int at = (i * cols + j) * depth + k;
                soil[at] = sqrtf(rain[at]);
            }
        }
    }
    for (int i = 0; i < rows; i++) {
        for (int j = 0; j < cols; j++) {
            for (int k = 0; k < depth; k++) {
                const int at = (i * cols + j) * depth + k;
                soil[at] = 0.5f + response_of(soil[at], rain[at]);
            }
        }
    }
    for (int i = 0; i < rows; i++) {
        for (int j = 0; j < cols; j++) {
            for (int k = 0; k < depth; k++) {
                const int at = (i * cols + j) * depth + k;
                slope[at] = 0.8f * slope[at] + 0.2f * (soil[at] + 0.6f * runoff[(i * depth + k) * cols + j]);
            }
        }
    }
    for (int i = 0; i < rows; i++) {
        for (int j = 0; j < depth; j++) {
            moisture[i * depth + j] *= 0.5f;
            for (int k = 0; k < cols; k++) {
                moisture[i * depth + j] += slope[(i * cols + k) * depth + j];
            }
        }
    }
}
