/* On float: 3-D row normalisation, square root, 3-D map. */
#include <math.h>

void rescale_rain_0322(int rows, int cols, int depth, const float *restrict rain,
                       const float *restrict soil, float *restrict runoff, float *restrict slope) {
    for (int i = 0; i < rows; i++) {
        for (int j = 0; j < cols; j++) {
            float sum = 0;
            for (int k = 0; k < depth; k++) {
                sum += rain[(i * cols + j) * depth + k];
            }
            const float mean = sum / depth;
            float sum2 = 0;
            for (int k = 0; k < depth; k++) {
                sum2 += 1.0f / sqrtf(1.0f + rain[(i * cols + j) * depth + k] * mean);
            }
            const float mean2 = sum2 / depth;
            for (int k = 0; k < depth; k++) {
                const float part = rain[(i * cols + j) * depth + k] - 0.2f * soil[(i * cols + j) * depth + k];
                runoff[(i * cols + j) * depth + k] = sqrtf(1.0f + part + 0.5f * mean) + mean2;
            }
        }
    }
    for (int i = 0; i < rows; i++) {
        for (int j = 0; j < cols; j++) {
            for (int k = 0; k < depth; k++) {
                const int at = (i * cols + j) * depth + k;
                slope[at] = runoff[at] - 0.2f * rain[at];
            }
        }
    }
}
