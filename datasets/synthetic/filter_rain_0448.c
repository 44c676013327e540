/* On double: 3-D sliding window, grid sum, stride 2. */
#include <stdint.h>

#define WINDOW 3

double filter_rain_0448(int n, const double *rain, const double *soil) {
    double total = 0;
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < (n - WINDOW) / 2; j++) {
            for (int k = 0; k < (n - WINDOW) / 2; k++) {
                double sum = 0;
                for (int dj = 0; dj < WINDOW; dj++) {
                    for (int dk = 0; dk < WINDOW; dk++) {
                        const double t = rain[(i * n + 2 * j + dj) * n + 2 * k + dk];
                        const double base = 0.35 + t * (0.4 + t * 0.9);
                        const double t2 = 0.2 + 0.4 * base;
                        const double part = 0.5 + t2 * (0.75 + t2 * (0.75 + t2 * (0.9 + t2 * 0.125)));
                        sum += (0.6 * (0.25 * base + 0.9) + 0.75) * part + base;
                    }
                }
                total += sum + 0.9 * soil[(i * n + j) * n + k];
            }
        }
    }
    return total;
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void filter_rain_0448_setup(int n, double *rain, double *soil) {
    for (int i = 0; i < n * n * n; i++)
        rain[i] = 0.5 + scramble(i, 10) / 4294967296.0;
    for (int i = 0; i < n * n * n; i++)
        soil[i] = 0.5 + scramble(i, 11) / 4294967296.0;
}
