/* On double: 1-D latency chain, square root, division, 1-D map, data branch, much arithmetic. */
#include <math.h>

#define PASSES 6

void refine_rain_0334(int n, const double *restrict rain, double *restrict soil,
                      const double *restrict runoff, const double *restrict slope,
                      double *restrict moisture) {
    for (int i = 0; i < n; i++) {
        const double this_rain = rain[i];
        double state = 1;
        for (int pass = 0; pass < PASSES; pass++) {
            state = 0.5 + 0.05 * (sqrt(state * state) / fmin(state, 1.25) + this_rain);
        }
        soil[i] += state;
    }
    for (int i = 0; i < n; i++) {
        if (slope[i] > 1.0) {
            const double t = 0.9 * (0.125 * runoff[i] + 0.3);
            const double base = 0.125 + t * (0.3 + t * (0.2 + t * (0.3 + t * 0.75)));
            const double base2 = 0.6 * soil[i];
            const double base3 = 0.125 * base2;
            const double t2 = 0.3 * (0.9 + base * (0.25 + base * 0.5)) + 0.6;
            const double t3 = 0.6 + t2 * (0.3 + t2 * (0.25 + t2 * (0.4 + t2 * 0.4)));
            const double t4 = 0.9 + t3 * (0.6 + t3 * 0.25) - 2.0;
            const double part = 0.25 * 0.5 * 0.35 * base3 + 0.5 * (0.35 * (0.4 + t4 * (0.6 + t4 * (0.4 + t4 * 0.9))) + 0.75);
            const double part2 = part + base * (base + 0.25) + 0.9 * 0.125 * 0.25 * 0.4 * base2;
            moisture[i] += part2 + 0.4 * 0.35 * base3;
        }
    }
}
