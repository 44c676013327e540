/* On double: 2-D fold, matrix product, 2-D row normalisation, division, grid sum. */
#include <stdint.h>

double project_samples_0461(int n, int m, const double *restrict samples, double *restrict response,
                            const double *restrict spectrum, double *restrict envelope,
                            const double *restrict level) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            for (int k = 0; k < m; k++) {
                response[i * m + k] += samples[i * n + j] * spectrum[j * m + k];
            }
        }
    }
    for (int i = 0; i < n; i++) {
        double sum = 0;
        for (int j = 0; j < m; j++) {
            sum += response[i * m + j];
        }
        const double mean = sum / m;
        for (int j = 0; j < m; j++) {
            envelope[i * m + j] = response[i * m + j] / (1.0 + mean);
        }
    }
    double total = 0;
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            double sum = 0;
            for (int k = 0; k < m; k++) {
                sum += envelope[i * m + k] * level[j * m + k];
            }
            total += sum;
        }
    }
    return total;
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void project_samples_0461_setup(int n, int m, double *samples, double *response, double *spectrum,
                                double *envelope, double *level) {
    (void)m, (void)response, (void)spectrum, (void)envelope, (void)level;
    for (int i = 0; i < n * n; i++)
        samples[i] = 0.5 + scramble(i, 10) / 4294967296.0;
}
