/* On double: 2-D gather, libm, scatter. */
#include <math.h>
#include <stdint.h>

void collect_density_0404(int n, int m, const double *density, const int *where, const double *pressure,
                          const int *where2, double *sums) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            const int from = where[i];
            sums[where2[i] * m + j] += exp(-density[from * m + j]) + pressure[j];
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void collect_density_0404_setup(int n, int m, double *density, int *where, double *pressure, int *where2,
                                double *sums) {
    (void)m, (void)density, (void)pressure, (void)sums;
    for (int i = 0; i < n; i++)
        where[i] = scramble(i, 2) % n;
    for (int i = 0; i < n; i++)
        where2[i] = scramble(i, 4) % n;
}
