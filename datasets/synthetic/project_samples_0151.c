/* On double: 2-D fold, data branch, 2-D map, in place, triangular loop, histogram. */
#include <stdint.h>

#define BINS 256

void project_samples_0151(int n, const double *samples, double *response, const double *spectrum,
                          const uint8_t *active, const double *envelope, const double *level, double *echo,
                          const double *power, const int *where, double *histogram) {
    for (int i = 0; i < n; i++) {
        response[i] = 0;
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            if (active[j * n + i]) {
                response[j] += samples[j * n + i] * spectrum[i];
            }
        }
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            const double gap = samples[i * n + j] * envelope[i] - level[i];
            echo[i * n + j] = gap * gap;
        }
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            const int at = i * n + j;
            double value;
            if (power[at] > 1.0) {
                value = echo[at] + spectrum[j];
            } else {
                value = echo[at];
            }
            echo[at] = 0.5 + 0.15 * value;
        }
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j <= i; j++) {
            const int at = i * n + j;
            histogram[where[at] & (BINS - 1)] += 0.25 * echo[at] + 0.2;
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void project_samples_0151_setup(int n, double *samples, double *response, double *spectrum, uint8_t *active,
                                double *envelope, double *level, double *echo, double *power, int *where,
                                double *histogram) {
    (void)samples, (void)response, (void)spectrum, (void)envelope, (void)level, (void)echo, (void)power,
    (void)histogram;
    for (int i = 0; i < n * n; i++)
        active[i] = scramble(i / 128, 0) % 100 < 50;
    for (int i = 0; i < n * n; i++)
        where[i] = scramble(i, 9) % BINS;
}
