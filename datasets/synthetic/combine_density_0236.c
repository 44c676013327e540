/* On float: 2-D map, libm, division, histogram. */
#include <math.h>
#include <stdint.h>

#define BINS 1024

void combine_density_0236(int rows, int cols, const float *restrict density, const float *restrict pressure,
                          const float *restrict flux, const int *restrict where, double *restrict histogram) {
    for (int i = 0; i < rows; i++) {
        for (int j = 0; j < cols; j++) {
            const int at = i * cols + j;
            histogram[where[at] & (BINS - 1)] += expf(-0.25f * density[at] * pressure[at] / powf(flux[at], 0.8f));
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void combine_density_0236_setup(int rows, int cols, float *density, float *pressure, float *flux,
                                int *where, double *histogram) {
    (void)density, (void)pressure, (void)flux, (void)histogram;
    for (int i = 0; i < rows * cols; i++)
        where[i] = scramble(i, 4) % BINS;
}
