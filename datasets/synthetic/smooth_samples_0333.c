/* On float: time steps, 2-D stencil, 2-D recurrence. */
#include <stdint.h>

void smooth_samples_0333(int n, int steps, float *samples, float *response, float *spectrum) {
    for (int step = 0; step < steps; step++) {
        for (int i = 1; i < n - 1; i++) {
            for (int j = 1; j < n - 1; j++) {
                const float part = samples[(i - 1) * n + j - 1] + 2.0f * samples[(i - 1) * n + j];
                const float part2 = part + samples[(i - 1) * n + j + 1] + 2.0f * samples[i * n + j - 1];
                const float part3 = part2 + 2.0f * samples[i * n + j + 1] + samples[(i + 1) * n + j - 1];
                const float part4 = part3 + 2.0f * samples[(i + 1) * n + j] + samples[(i + 1) * n + j + 1];
                response[i * n + j] = (part4 + samples[i * n + j]) * (1.0f / 13);
            }
        }
        for (int i = 0; i < n; i++) {
            for (int j = 1; j < n; j++) {
                spectrum[i * n + j] = 0.2f + 0.6f * (spectrum[i * n + j - 1] + 0.25f * response[i * n + j]);
            }
        }
        for (int i = 1; i < n - 1; i++) {
            for (int j = 1; j < n - 1; j++) {
                const int at = i * n + j;
                const float part = spectrum[(i - 1) * n + j - 1] + 2.0f * spectrum[(i - 1) * n + j];
                const float part2 = part + spectrum[(i - 1) * n + j + 1] + 2.0f * spectrum[i * n + j - 1];
                const float part3 = part2 + 2.0f * spectrum[i * n + j + 1] + spectrum[(i + 1) * n + j - 1];
                const float part4 = part3 + 2.0f * spectrum[(i + 1) * n + j] + spectrum[(i + 1) * n + j + 1];
                samples[at] = (part4 + spectrum[at]) / 13.0f;
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void smooth_samples_0333_setup(int n, int steps, float *samples, float *response, float *spectrum) {
    (void)steps;
    for (int i = 0; i < n * n; i++)
        samples[i] = 0.5 + scramble(i, 10) / 4294967296.0;
    for (int i = 0; i < n * n; i++)
        response[i] = 0.5 + scramble(i, 11) / 4294967296.0;
    for (int i = 0; i < n * n; i++)
        spectrum[i] = 0.5 + scramble(i, 12) / 4294967296.0;
}
