/* On float: short inner loop, 3-D map, histogram, 3-D fold. */
#include <stdint.h>

#define WIDTH 3
#define BINS 16

void combine_price_0171(int channels, int n, const float *restrict price, float *restrict rate,
                        const int *restrict where, double *restrict histogram, const float *restrict volume,
                        float *restrict yield) {
    for (int i = 0; i < channels; i++) {
        for (int j = 0; j < n; j++) {
            for (int k = 0; k < WIDTH; k++) {
                const int at = (i * n + j) * WIDTH + k;
                rate[at] += price[at];
            }
        }
    }
    for (int i = 0; i < channels; i++) {
        for (int j = 0; j < n; j++) {
            for (int k = 0; k < WIDTH; k++) {
                const int at = (i * n + j) * WIDTH + k;
                histogram[where[at] & (BINS - 1)] += rate[at];
            }
        }
    }
    for (int i = 0; i < channels; i++) {
        for (int j = 0; j < WIDTH; j++) {
            float sum = 0;
            for (int k = 0; k < n; k++) {
                sum += rate[(i * n + k) * WIDTH + j] * volume[(i * n + k) * WIDTH + j];
            }
            yield[i * WIDTH + j] = sum;
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void combine_price_0171_setup(int channels, int n, float *price, float *rate, int *where, double *histogram,
                              float *volume, float *yield) {
    (void)price, (void)rate, (void)histogram, (void)volume, (void)yield;
    for (int i = 0; i < channels * n * WIDTH; i++)
        where[i] = scramble(i, 3) % BINS;
}
