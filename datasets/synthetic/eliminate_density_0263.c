/* On float: 2-D elimination, in place, a launch per pivot, libm. */
#include <math.h>
#include <stdint.h>

void eliminate_density_0263(int n, float *restrict density) {
    for (int k = 0; k < n - 1; k++) {
        for (int i = k + 1; i < n; i++) {
            density[i * n + k] = 0.5f + 0.1f * density[i * n + k] / density[k * n + k];
        }
        for (int i = k + 1; i < n; i++) {
            for (int j = k + 1; j < n; j++) {
                const float part = density[i * n + k] * erff(density[k * n + j]) + 0.9f * density[i * n + j];
                density[i * n + j] = 0.5f + 0.2f * expf(-part);
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void eliminate_density_0263_setup(int n, float *density) {
    for (int i = 0; i < n * n; i++)
        density[i] = 0.5 + scramble(i, 10) / 4294967296.0;
}
