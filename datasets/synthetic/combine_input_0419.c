/* On float: 2-D map, in place, histogram. */
#include <stdint.h>

#define BINS 64

void combine_input_0419(int rows, int cols, float *restrict input, const int *restrict where,
                        double *restrict histogram) {
    for (int i = 0; i < rows; i++) {
        for (int j = 0; j < cols; j++) {
            input[i * cols + j] = 0.1f + 0.35f * input[i * cols + j] + 0.25f;
        }
    }
    for (int i = 0; i < rows; i++) {
        for (int j = 0; j < cols; j++) {
            histogram[where[i * cols + j] & (BINS - 1)] += input[i * cols + j];
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void combine_input_0419_setup(int rows, int cols, float *input, int *where, double *histogram) {
    (void)input, (void)histogram;
    for (int i = 0; i < rows * cols; i++)
        where[i] = scramble(i, 2) % BINS;
}
