/* On double: short outer loop, 3-D map, data branch, histogram. */
#include <stdint.h>

#define CHANNELS 32
#define BINS 256

void combine_a_0092(int n, int m, const double *a, const int *where, double *histogram) {
    for (int i = 0; i < CHANNELS; i++) {
        for (int j = 0; j < n; j++) {
            for (int k = 0; k < m; k++) {
                const int at = (i * n + j) * m + k;
                double value;
                if (a[at] > 0.9) {
                    value = 0.4 * a[at] + 0.5;
                } else {
                    const double t = a[at];
                    value = t * (t + 0.5);
                }
                histogram[where[at] & (BINS - 1)] += value;
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void combine_a_0092_setup(int n, int m, double *a, int *where, double *histogram) {
    (void)a, (void)histogram;
    for (int i = 0; i < CHANNELS * n * m; i++)
        where[i] = scramble(i, 2) % BINS;
}
