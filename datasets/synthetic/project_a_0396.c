/* On double: time steps, 2-D fold, matrix product. */
#include <stdint.h>

void project_a_0396(int ni, int nj, int steps, double *a, const double *b, double *c, double *d) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < ni; i++) {
            for (int j = 0; j < nj; j++) {
                double sum = 0;
                for (int k = 0; k < nj; k++) {
                    sum += a[i * nj + k] + 0.2 * b[k * nj + j];
                }
                c[i * nj + j] = 0.5 + 0.5 * sum / nj;
            }
        }
        for (int i = 0; i < ni; i++) {
            for (int j = 0; j < nj; j++) {
                double sum = 0;
                for (int k = 0; k < nj; k++) {
                    sum += c[i * nj + k] * b[k * nj + j];
                }
                d[i * nj + j] = 0.5 + 0.4 * sum / nj;
            }
        }
        for (int i = 0; i < ni; i++) {
            for (int j = 0; j < nj; j++) {
                double sum = 0;
                for (int k = 0; k < nj; k++) {
                    sum += d[i * nj + k] * b[k * nj + j];
                }
                a[i * nj + j] = 0.5 + 0.4 * sum / nj;
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void project_a_0396_setup(int ni, int nj, int steps, double *a, double *b, double *c, double *d) {
    (void)ni, (void)steps, (void)a, (void)c, (void)d;
    for (int i = 0; i < nj * nj; i++)
        b[i] = 0.5 + scramble(i, 11) / 4294967296.0;
}
