/* On double: time steps, 3-D stencil, 3-D map, index remainder, square root, much arithmetic. */
#include <math.h>

static double response_of(double x, double y) {
    const double gap = 0.25 * x - (0.3 * (0.2 * y + 0.35) + 0.35);
    return gap * gap;
}

void smooth_rain_0315(int n, int m, int p, int steps, int period, double *restrict rain,
                      double *restrict soil, const double *restrict runoff, const double *restrict slope,
                      double *restrict moisture, double *restrict wind) {
    for (int step = 0; step < steps; step++) {
        for (int i = 1; i < n - 1; i++) {
            for (int j = 1; j < m - 1; j++) {
                for (int k = 1; k < p - 1; k++) {
                    const int at = (i * m + j) * p + k;
                    const double part = rain[((i - 1) * m + j) * p + k] + rain[(i * m + j - 1) * p + k];
                    const double part2 = part + rain[(i * m + j) * p + k - 1] + rain[(i * m + j) * p + k + 1];
                    const double part3 = part2 + rain[(i * m + j + 1) * p + k] + rain[((i + 1) * m + j) * p + k];
                    soil[at] = (part3 + rain[at]) * (1.0 / 7);
                }
            }
        }
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < m; j++) {
                for (int k = 0; k < p; k++) {
                    const int at = (i * m + j) * p + k;
                    const double this_soil = soil[at];
                    const double this_runoff = runoff[k % period];
                    const double this_slope = slope[at];
                    const double part = 0.2 + this_soil * (0.5 + this_soil * (0.25 + this_soil * 0.35));
                    const double t = 0.6 * this_runoff + 0.35;
                    const double base = 0.25 * 0.75 * this_slope + 0.25;
                    const double part2 = 0.4 * (0.4 + base * (0.35 + base * (0.35 + base * 0.9))) + 0.125;
                    const double t2 = part2 * (part2 + 0.5);
                    const double part3 = part * (0.25 + t * (0.5 + t * (0.3 + t * (0.2 + t * 0.35))));
                    const double part4 = (part3 - 0.2 * (0.9 * base + 0.35)) * (0.3 + t2 * (0.5 + t2 * (0.5 + t2 * 0.35)));
                    rain[at] = 0.9 * rain[at] + 0.1 * (0.4 + 0.2 * sqrt(part4 + 0.9 * (0.9 * base + 0.125)));
                    moisture[at] = 0.5 + response_of(this_runoff, this_slope);
                    const double part5 = fabs(this_slope - this_soil * this_soil) * fmin(0.3 + this_soil * (0.2 + this_soil * 0.35), 1.25);
                    wind[at] = 0.5 + 0.15 * part5;
                }
            }
        }
    }
}
