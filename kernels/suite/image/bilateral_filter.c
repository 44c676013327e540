/* Smooths an image but keeps its edges, weighting a 5 x 5 window by distance and by likeness. */
#include <math.h>

void bilateral_filter(int width, int height, float sharpness, const float in[height][width],
                      float out[height][width]) {
#pragma omp parallel for
    for (int y = 2; y < height - 2; y++) {
        for (int x = 2; x < width - 2; x++) {
            float sum = 0.0f, weights = 0.0f;
            for (int dy = -2; dy <= 2; dy++) {
                for (int dx = -2; dx <= 2; dx++) {
                    const float value = in[y + dy][x + dx], step = value - in[y][x];
                    const float weight = expf(-0.2f * (float)(dx * dx + dy * dy) - sharpness * step * step);
                    sum += weight * value;
                    weights += weight;
                }
            }
            out[y][x] = sum / weights;
        }
    }
}
