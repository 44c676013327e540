/* On double: time steps, 1-D sparse rows, nearby indices, libm. */
#include <math.h>
#include <stdint.h>

static double mix(double x, double y) {
    return erf(fmax(x, y));
}

void propagate_samples_0186(int n, int steps, double *samples, const int *start, const int *column,
                            const double *response, const double *spectrum, double *envelope,
                            const int *start2, const int *column2, const double *level) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < n; i++) {
            double sum = 0;
            /* gpuworth: trips=6 */
            for (int k = start[i]; k < start[i + 1]; k++) {
                sum += samples[column[k]] * response[k];
            }
            envelope[i] = 0.5 + 0.25 * mix(sum / 6.0, spectrum[i]);
        }
        for (int i = 0; i < n; i++) {
            double sum = 0;
            /* gpuworth: trips=6 */
            for (int k = start2[i]; k < start2[i + 1]; k++) {
                sum += envelope[column2[k]] * level[k];
            }
            samples[i] = 0.5 + 0.3 * sum / 6.0;
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void propagate_samples_0186_setup(int n, int steps, double *samples, int *start, int *column,
                                  double *response, double *spectrum, double *envelope, int *start2,
                                  int *column2, double *level) {
    (void)steps, (void)samples, (void)response, (void)spectrum, (void)envelope, (void)level;
    for (int i = 0; i < n + 1; i++)
        start[i] = 6 * i + (i % n ? scramble(i, 2) % 3 : 0);
    for (int i = 0; i < 6 * n; i++)
        column[i] = (i / 6 + scramble(i, 3) % 512) % n;
    for (int i = 0; i < n + 1; i++)
        start2[i] = 6 * i + (i % n ? scramble(i, 7) % 3 : 0);
    for (int i = 0; i < 6 * n; i++)
        column2[i] = scramble(i, 8) % n;
}
