/* On double: 1-D map, upsampling, 1-D sliding window, table look-up. */
#include <stdint.h>

#define TAPS 50
#define KINDS 256

void combine_samples_0134(int n, const double *samples, const double *response, double *spectrum,
                          const double *envelope, const uint8_t *kind, const double *level, double *echo) {
    for (int i = 0; i < n; i++) {
        spectrum[i] = samples[i] * response[i / 2];
    }
    for (int i = 0; i < n - TAPS + 1; i++) {
        double sum = 0;
        for (int di = 0; di < TAPS; di++) {
            sum += spectrum[i + di] + envelope[di];
        }
        echo[i] = sum + 0.2 * level[kind[i]];
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void combine_samples_0134_setup(int n, double *samples, double *response, double *spectrum,
                                double *envelope, uint8_t *kind, double *level, double *echo) {
    (void)samples, (void)response, (void)spectrum, (void)envelope, (void)level, (void)echo;
    for (int i = 0; i < n; i++)
        kind[i] = scramble(i, 5) % 256;
}
