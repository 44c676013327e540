/* On double: 1-D map, outer product, table look-up, data branch, libm, square root, division. */
#include <math.h>
#include <stdint.h>

#define KINDS 256

void combine_rain_0169(int n, int m, const double *rain, const double *soil, const double *runoff,
                       const double *slope, const uint8_t *kind, const double *moisture, const double *wind,
                       const double *snow, double *cloud) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            if (snow[i * m + j] > 1.4) {
                const double part = atan(sqrt((rain[i] * soil[j] + runoff[i * m + j]) * slope[j]));
                cloud[i * m + j] = (part + moisture[kind[i * m + j]]) / wind[i];
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void combine_rain_0169_setup(int n, int m, double *rain, double *soil, double *runoff, double *slope,
                             uint8_t *kind, double *moisture, double *wind, double *snow, double *cloud) {
    (void)rain, (void)soil, (void)runoff, (void)slope, (void)moisture, (void)wind, (void)snow, (void)cloud;
    for (int i = 0; i < n * m; i++)
        kind[i] = scramble(i, 5) % 256;
}
