/* On double: 1-D fill, square root, 1-D map, data branch, libm. */
#include <math.h>

static double shape(double x) {
    const double base = 0.75 * x;
    return exp(-0.35 * (1.0 + 0.5 * cos(base))) * x * base * (base + 0.2);
}

void fill_price_0240(int n, double *price, const double *rate, double *volume) {
    for (int i = 0; i < n; i++) {
        price[i] = 1.0 / sqrt(0.5 + 0.01 * (double)((i + 1) % 100));
    }
    for (int i = 0; i < n; i++) {
        if (rate[i] > 1.25) {
            volume[i] += shape(price[i]);
        }
    }
}
