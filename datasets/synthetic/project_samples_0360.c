/* On double: 2-D fold, 2-D map, index remainder, transposed access, square root, division. */
#include <math.h>
#include <stdint.h>

#define PERIOD 9

void project_samples_0360(int n, double alpha, const double *restrict samples, double *restrict response,
                          const double *restrict spectrum, const double *restrict envelope,
                          const double *restrict level, double *restrict echo, double *restrict power) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            response[i] += samples[i * n + j] + spectrum[j];
        }
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            echo[i * n + j] += samples[i * n + j] * envelope[i * n + j] + 0.9 * level[j % PERIOD];
        }
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            const int at = i * n + j;
            power[at] = alpha * sqrt(echo[at] / envelope[j * n + i]);
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void project_samples_0360_setup(int n, double alpha, double *samples, double *response, double *spectrum,
                                double *envelope, double *level, double *echo, double *power) {
    (void)alpha, (void)response, (void)spectrum, (void)level;
    for (int i = 0; i < n * n; i++)
        samples[i] = 0.5 + scramble(i, 10) / 4294967296.0;
    for (int i = 0; i < n * n; i++)
        envelope[i] = 0.5 + scramble(i, 13) / 4294967296.0;
    for (int i = 0; i < n * n; i++)
        echo[i] = 0.5 + scramble(i, 15) / 4294967296.0;
    for (int i = 0; i < n * n; i++)
        power[i] = 0.5 + scramble(i, 16) / 4294967296.0;
}
