/* On double: short inner loop, time steps, 3-D recurrence, index branch, data branch. */
#include <stdint.h>

void sweep_samples_0229(int channels, int n, int width, int steps, double *samples, double *response,
                        const uint8_t *active) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < channels; i++) {
            for (int j = 0; j < n; j++) {
                for (int k = 1; k < width; k++) {
                    double value;
                    if (k > 0 && k < width - 1) {
                        const double part = response[(i * n + j) * width + k - 1] * samples[(i * n + j) * width + k];
                        value = part;
                    } else {
                        value = response[(i * n + j) * width + k - 1];
                    }
                    response[(i * n + j) * width + k] = 0.5 + 0.3 * value;
                }
            }
        }
        for (int i = 0; i < channels; i++) {
            for (int j = 0; j < n; j++) {
                for (int k = 1; k < width; k++) {
                    double value;
                    if (active[(i * n + j) * width + k]) {
                        const double t = response[(i * n + j) * width + k];
                        value = 0.4 + t * (0.9 + t * (0.4 + t * 0.3));
                    } else {
                        value = response[(i * n + j) * width + k];
                    }
                    samples[(i * n + j) * width + k] = 0.75 * samples[(i * n + j) * width + k - 1] + 0.25 * (0.4 + 0.2 * value);
                }
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void sweep_samples_0229_setup(int channels, int n, int width, int steps, double *samples, double *response,
                              uint8_t *active) {
    (void)steps, (void)samples, (void)response;
    for (int i = 0; i < channels * n * width; i++)
        active[i] = scramble(i, 3) % 100 < 10;
}
