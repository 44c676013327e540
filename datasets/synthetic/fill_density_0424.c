/* On double: 1-D fill, division, much arithmetic. */
#include <math.h>

static double response_of(double x) {
    const double base = 0.35 + x * (0.2 + x * 0.125);
    const double part = 0.9 + base * (0.125 + base * (0.4 + base * (0.75 + base * 0.3)));
    const double part2 = 0.3 + base * (0.6 + base * (0.6 + base * (0.125 + base * 0.9)));
    const double base2 = 0.3 * part + 0.75;
    const double part3 = 0.5 + base2 * (0.25 + base2 * (0.9 + base2 * (0.75 + base2 * 0.6)));
    const double part4 = fmax(0.35 * part3 + 0.3, part2) + 0.75 + base * (0.4 + base * 0.2);
    return part4 / base2;
}

void fill_density_0424(int n, double *restrict density) {
    for (int i = 0; i < n; i++) {
        density[i] = 0.2 + 0.3 * response_of(0.5 + 0.01 * (double)((i + 1) % 100));
    }
}
