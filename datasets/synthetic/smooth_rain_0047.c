/* On double: 2-D stencil, data branch. */
#include <stdint.h>

void smooth_rain_0047(int n, const double *restrict rain, double *restrict soil) {
    for (int i = 2; i < n - 2; i++) {
        for (int j = 2; j < n - 2; j++) {
            const double part = rain[(i - 2) * n + j] + 2.0 * rain[(i - 1) * n + j] + rain[i * n + j - 2];
            const double part2 = part + 2.0 * rain[i * n + j - 1] + 2.0 * rain[i * n + j + 1];
            const double part3 = part2 + rain[i * n + j + 2] + 2.0 * rain[(i + 1) * n + j];
            const double part4 = (part3 + rain[(i + 2) * n + j] + rain[i * n + j]) * (1.0 / 13);
            double value;
            if (rain[i * n + j] > 1.0) {
                value = 0.3 * part4;
            } else {
                value = 0.25 + part4 * (0.75 + part4 * (0.75 + part4 * (0.4 + part4 * 0.6)));
            }
            soil[i * n + j] = value;
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void smooth_rain_0047_setup(int n, double *rain, double *soil) {
    for (int i = 0; i < n * n; i++)
        rain[i] = 0.5 + scramble(i, 10) / 4294967296.0;
    for (int i = 0; i < n * n; i++)
        soil[i] = 0.5 + scramble(i, 11) / 4294967296.0;
}
