/* On double: time steps, 1-D fold, triangular loop, all pairs, division, inner maximum. */
#include <stdint.h>

void project_samples_0141(int n, int steps, double *restrict samples, double *restrict response,
                          const double *restrict spectrum) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < n; i++) {
            double sum = 0;
            for (int j = i; j < n; j++) {
                sum += samples[j] / samples[i];
            }
            response[i] = 0.5 + 0.1 * sum / n;
        }
        for (int i = 0; i < n; i++) {
            double best = 0;
            for (int j = i; j < n; j++) {
                const double candidate = response[j] * spectrum[i * n + j];
                if (candidate > best)
                    best = candidate;
            }
            samples[i] = 0.4 + 0.4 * best;
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void project_samples_0141_setup(int n, int steps, double *samples, double *response, double *spectrum) {
    (void)steps, (void)samples, (void)response;
    for (int i = 0; i < n * n; i++)
        spectrum[i] = 0.5 + scramble(i, 12) / 4294967296.0;
}
