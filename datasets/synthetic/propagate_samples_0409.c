/* On double: time steps, 1-D sparse rows, nearby indices, data branch, square root. */
#include <math.h>
#include <stdint.h>

void propagate_samples_0409(int n, int steps, double *samples, const int *start, const int *column,
                            const double *response, double *spectrum, const int *start2, const int *column2,
                            const double *envelope) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < n; i++) {
            double sum = 0;
            /* gpuworth: trips=16 */
            for (int k = start[i]; k < start[i + 1]; k++) {
                if (response[k] > 0.9) {
                    sum += sqrt(samples[column[k]]);
                }
            }
            spectrum[i] = 0.5 + 0.3 * sum / 16.0;
        }
        for (int i = 0; i < n; i++) {
            double sum = 0;
            /* gpuworth: trips=12 */
            for (int k = start2[i]; k < start2[i + 1]; k++) {
                sum += fabs(spectrum[column2[k]] - envelope[k]);
            }
            samples[i] = 0.95 * samples[i] + 0.05 * (0.5 + 0.4 * sum / 12.0);
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void propagate_samples_0409_setup(int n, int steps, double *samples, int *start, int *column,
                                  double *response, double *spectrum, int *start2, int *column2,
                                  double *envelope) {
    (void)steps, (void)samples, (void)response, (void)spectrum, (void)envelope;
    for (int i = 0; i < n + 1; i++)
        start[i] = 16 * i + (i % n ? scramble(i, 2) % 16 : 0);
    for (int i = 0; i < 16 * n; i++)
        column[i] = (i / 16 + scramble(i, 3) % 4096) % n;
    for (int i = 0; i < n + 1; i++)
        start2[i] = 12 * i + (i % n ? scramble(i, 6) % 12 : 0);
    for (int i = 0; i < 12 * n; i++)
        column2[i] = (i / 12 + scramble(i, 7) % 16) % n;
}
