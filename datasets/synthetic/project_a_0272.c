/* On double: 2-D fold, grid sum, matrix product, division. */
#include <stdint.h>

double project_a_0272(int n, int m, const double *a, const double *b) {
    double total = 0;
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            double sum = 0;
            for (int k = 0; k < n; k++) {
                sum += a[k * n + i] * b[k * m + j];
            }
            total += sum / (1.0 + sum);
        }
    }
    return total;
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void project_a_0272_setup(int n, int m, double *a, double *b) {
    (void)m, (void)b;
    for (int i = 0; i < n * n; i++)
        a[i] = 0.5 + scramble(i, 10) / 4294967296.0;
}
