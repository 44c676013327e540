/* On float: 2-D elimination, in place, a launch per pivot. */
#include <stdint.h>

void eliminate_samples_0432(int n, float *restrict samples) {
    for (int k = 0; k < n - 1; k++) {
        for (int i = k + 1; i < n; i++) {
            samples[i * n + k] = 0.5f + 0.1f * samples[i * n + k] / samples[k * n + k];
        }
        for (int i = k + 1; i < n; i++) {
            for (int j = k + 1; j < n; j++) {
                samples[i * n + j] = 0.5f + 0.1f * samples[i * n + k] * samples[k * n + j] * samples[i * n + j];
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void eliminate_samples_0432_setup(int n, float *samples) {
    for (int i = 0; i < n * n; i++)
        samples[i] = 0.5 + scramble(i, 10) / 4294967296.0;
}
