/* On double: 1-D map, grid maximum, data branch. */
#include <math.h>
#include <stdint.h>

double combine_rain_0096(int n, const double *rain, const int *active) {
    double peak = 0;
    for (int i = 0; i < n; i++) {
        double value;
        if (active[i]) {
            const double t = rain[i];
            value = 0.75 + t * (0.75 + t * (0.125 + t * 0.6));
        } else {
            value = rain[i];
        }
        peak = fmax(peak, value);
    }
    return peak;
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void combine_rain_0096_setup(int n, double *rain, int *active) {
    (void)rain;
    for (int i = 0; i < n; i++)
        active[i] = scramble(i, 2) % 100 < 75;
}
