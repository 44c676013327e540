/* On float: time steps, swapped buffers, 2-D fold, matrix product. */
#include <stdint.h>

void project_samples_0227(int rows, int cols, int steps, float *samples, float *next_samples,
                          const float *response) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < rows; i++) {
            for (int j = 0; j < cols; j++) {
                float sum = 0;
                for (int k = 0; k < cols; k++) {
                    sum += samples[i * cols + k] * response[j * cols + k];
                }
                next_samples[i * cols + j] = 0.5f + 0.4f * sum / cols;
            }
        }
        float *spare = samples;
        samples = next_samples;
        next_samples = spare;
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void project_samples_0227_setup(int rows, int cols, int steps, float *samples, float *next_samples,
                                float *response) {
    (void)rows, (void)steps, (void)samples, (void)next_samples;
    for (int i = 0; i < cols * cols; i++)
        response[i] = 0.5 + scramble(i, 12) / 4294967296.0;
}
