/* On double: 2-D fold, matrix product, square root, 2-D map, much arithmetic, histogram. */
#include <math.h>
#include <stdint.h>

#define BINS 256

void project_samples_0021(int n, int m, int p, double alpha, const double *restrict samples,
                          const double *restrict response, double *restrict spectrum,
                          const double *restrict envelope, double *restrict level, double *restrict echo,
                          const int *restrict where, double *restrict histogram) {
    for (int i = 0; i < m; i++) {
        for (int j = 0; j < p; j++) {
            double sum = 0;
            for (int k = 0; k < n; k++) {
                sum += sqrt(samples[k * m + i]) * response[j * n + k];
            }
            spectrum[i * p + j] = sum;
        }
    }
    for (int i = 0; i < p; i++) {
        for (int j = 0; j < m; j++) {
            double sum = 0;
            for (int k = 0; k < m; k++) {
                sum += spectrum[k * p + i] * envelope[k * m + j];
            }
            level[i * m + j] += alpha * sum;
        }
    }
    for (int i = 0; i < p; i++) {
        for (int j = 0; j < m; j++) {
            const double base = 0.25 * 0.6 * 0.6 * 0.125 * 0.25 * 0.6 * level[i * m + j];
            const double base2 = 0.35 * base;
            const double base3 = 0.4 * base;
            const double part = 0.35 * base2 + 0.5 * 0.5 * 0.2 * base + 0.75 * 0.25 * base3;
            echo[i * m + j] = sqrt(1.0 + part + 0.5 * 0.25 * 0.4 * base2) + base3;
        }
    }
    for (int i = 0; i < p; i++) {
        for (int j = 0; j < m; j++) {
            histogram[where[i * m + j] & (BINS - 1)] += alpha * echo[i * m + j];
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void project_samples_0021_setup(int n, int m, int p, double alpha, double *samples, double *response,
                                double *spectrum, double *envelope, double *level, double *echo, int *where,
                                double *histogram) {
    (void)n, (void)alpha, (void)samples, (void)response, (void)spectrum, (void)level, (void)echo,
    (void)histogram;
    for (int i = 0; i < p * m; i++)
        where[i] = scramble(i, 7) % BINS;
    for (int i = 0; i < m * m; i++)
        envelope[i] = 0.5 + scramble(i, 13) / 4294967296.0;
}
