/* On double: 1-D map, grid maximum, conversion. */
#include <math.h>
#include <stdint.h>

void combine_a_0511(int n, double alpha, const double *a, const int *raw, const double *b,
                    const uint8_t *raw2, const double *c, double *result) {
    double peak = 0;
    for (int i = 0; i < n; i++) {
        const double part = (a[i] + 0.125 * 0.004 * (double)raw[i]) * b[i] + 0.004 * (double)raw2[i];
        peak = fmax(peak, alpha * (part + c[i]));
    }
    *result = peak;
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void combine_a_0511_setup(int n, double alpha, double *a, int *raw, double *b, uint8_t *raw2, double *c,
                          double *result) {
    (void)alpha, (void)a, (void)b, (void)c, (void)result;
    for (int i = 0; i < n; i++)
        raw[i] = scramble(i, 2) % 256;
    for (int i = 0; i < n; i++)
        raw2[i] = scramble(i, 4) % 256;
}
