/* On double: short outer loop, 3-D map, libm, much arithmetic, histogram. */
#include <math.h>
#include <stdint.h>

#define BINS 65536

void combine_density_0387(int channels, int n, int m, const double *density, const double *pressure,
                          const int *where, double *histogram) {
    for (int i = 0; i < channels; i++) {
        for (int j = 0; j < n; j++) {
            for (int k = 0; k < m; k++) {
                const int at = (i * n + j) * m + k;
                const double base = density[at];
                const double base2 = pressure[j * m + k];
                const double t = exp(-tanh(base));
                const double t2 = 0.6 * base2 + 0.6;
                const double t3 = fmin(base, 1.25);
                const double part = 1.0 / (1.0 + exp(-0.25 * (0.3 + t3 * (0.5 + t3 * (0.125 + t3 * (0.35 + t3 * 0.9))))));
                const double t4 = exp(-base2);
                const double t5 = 0.3 * t * (t + 0.4) + 0.5;
                const double part2 = 0.2 * (0.3 + t4 * (0.6 + t4 * (0.6 + t4 * (0.5 + t4 * 0.2))));
                const double part3 = (0.9 + t5 * (0.25 + t5 * (0.2 + t5 * 0.25))) * part2 * 0.4 * part;
                const double part4 = part3 + 0.9 * (1.0 + 0.5 * cos(t2 * (t2 + 0.5))) - 0.2 * tanh(0.5 * base2 + 0.75);
                histogram[where[at] & (BINS - 1)] += log(1.0 + part4);
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void combine_density_0387_setup(int channels, int n, int m, double *density, double *pressure, int *where,
                                double *histogram) {
    (void)density, (void)pressure, (void)histogram;
    for (int i = 0; i < channels * n * m; i++)
        where[i] = scramble(i, 3) % BINS;
}
