/* On double: short inner loop, 2-D recurrence. */
#include <math.h>

#define WIDTH 8

static double transfer(double x) {
    const double t = fmin(x, 1.25);
    return 0.6 * x + 0.4 + t * (t + 0.2);
}

void sweep_rain_0433(int n, const double *rain, double *soil) {
    for (int i = 0; i < n; i++) {
        double state = 1;
        for (int j = 0; j < WIDTH; j++) {
            state = 0.9 * state + 0.1 * (0.1 + 0.4 * transfer(rain[i * WIDTH + j]));
            soil[i * WIDTH + j] = state;
        }
    }
}
