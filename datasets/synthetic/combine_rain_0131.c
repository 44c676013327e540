/* On float: short inner loop, 2-D map, upsampling, histogram. */
#include <stdint.h>

#define WIDTH 5
#define BINS 16

void combine_rain_0131(int n, float alpha, const float *restrict rain, const float *restrict soil,
                       const float *restrict runoff, const float *restrict slope,
                       const float *restrict moisture, const int *restrict where,
                       double *restrict histogram) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < WIDTH; j++) {
            const float part = rain[i * WIDTH + j] * soil[i * WIDTH + j] + runoff[(i / 2) * WIDTH + j / 2];
            histogram[where[i * WIDTH + j] & (BINS - 1)] += alpha * (part - 0.2f * slope[i * WIDTH + j] + moisture[i * WIDTH + j]);
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void combine_rain_0131_setup(int n, float alpha, float *rain, float *soil, float *runoff, float *slope,
                             float *moisture, int *where, double *histogram) {
    (void)alpha, (void)rain, (void)soil, (void)runoff, (void)slope, (void)moisture, (void)histogram;
    for (int i = 0; i < n * WIDTH; i++)
        where[i] = scramble(i, 6) % BINS;
}
