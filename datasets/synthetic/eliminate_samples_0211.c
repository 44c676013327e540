/* On double: 2-D elimination, in place, a launch per pivot, 2-D fold. */
#include <stdint.h>

void eliminate_samples_0211(int n, double *restrict samples, double *restrict response) {
    for (int k = 0; k < n - 1; k++) {
        for (int i = k + 1; i < n; i++) {
            samples[i * n + k] = 0.5 + 0.1 * samples[i * n + k] / samples[k * n + k];
        }
        for (int i = k + 1; i < n; i++) {
            for (int j = k + 1; j < n; j++) {
                samples[i * n + j] = 0.4 + 0.25 * (samples[i * n + k] * samples[k * n + j] + samples[i * n + j]);
            }
        }
    }
    for (int i = 0; i < n; i++) {
        double sum = 0;
        for (int j = 0; j < n; j++) {
            sum += samples[i * n + j];
        }
        response[i] = sum;
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void eliminate_samples_0211_setup(int n, double *samples, double *response) {
    (void)response;
    for (int i = 0; i < n * n; i++)
        samples[i] = 0.5 + scramble(i, 10) / 4294967296.0;
}
