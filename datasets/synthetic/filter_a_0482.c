/* On double: 2-D sliding window, stride 2, data branch. */
#include <stdint.h>

void filter_a_0482(int rows, int cols, int window, const double *a, const double *b, double *c) {
    for (int i = 0; i < (rows - window) / 2; i++) {
        for (int j = 0; j < (cols - window) / 2; j++) {
            double sum = 0;
            for (int di = 0; di < window; di++) {
                for (int dj = 0; dj < window; dj++) {
                    if (a[(2 * i + di) * cols + 2 * j + dj] > 0.9) {
                        sum += a[(2 * i + di) * cols + 2 * j + dj] * b[di * window + dj];
                    }
                }
            }
            c[i * cols + j] = sum;
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void filter_a_0482_setup(int rows, int cols, int window, double *a, double *b, double *c) {
    (void)rows, (void)cols, (void)a, (void)c;
    for (int i = 0; i < window * window; i++)
        b[i] = 0.5 + scramble(i, 11) / 4294967296.0;
}
