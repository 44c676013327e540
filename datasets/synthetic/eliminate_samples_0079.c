/* On float: 1-D elimination, in place, a launch per pivot. */
#include <math.h>
#include <stdint.h>

void eliminate_samples_0079(int n, float *samples, const float *response) {
    for (int i = 1; i < n; i++) {
        float sum = 0;
        for (int j = 0; j < i; j++) {
            sum += response[i * n + j] * (float)fmin(samples[j], 1.25f);
        }
        samples[i] = 0.4f + 0.5f * sum / i;
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void eliminate_samples_0079_setup(int n, float *samples, float *response) {
    (void)samples;
    for (int i = 0; i < n * n; i++)
        response[i] = 0.5 + scramble(i, 11) / 4294967296.0;
}
