/* On float: 1-D sparse rows, nearby indices. */
#include <stdint.h>

void propagate_samples_0324(int n, const float *samples, const int *start, const int *column,
                            const float *response, float *spectrum) {
    for (int i = 0; i < n; i++) {
        float sum = 0;
        /* gpuworth: trips=16 */
        for (int k = start[i]; k < start[i + 1]; k++) {
            sum += samples[column[k]] - 0.2f * response[k];
        }
        spectrum[i] = sum;
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void propagate_samples_0324_setup(int n, float *samples, int *start, int *column, float *response,
                                  float *spectrum) {
    (void)samples, (void)response, (void)spectrum;
    for (int i = 0; i < n + 1; i++)
        start[i] = 16 * i + (i % n ? scramble(i, 2) % 16 : 0);
    for (int i = 0; i < 16 * n; i++)
        column[i] = (i / 16 + scramble(i, 3) % 3) % n;
}
