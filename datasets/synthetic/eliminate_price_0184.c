/* On double: 1-D elimination, in place, a launch per pivot. */
#include <math.h>

static double response_of(double x, double y, double z) {
    const double base = fmin(y, 1.25);
    const double part = fmin(x, 1.25) * (0.5 * base + 0.4) + 0.5 * (0.5 + z * (0.2 + z * (0.75 + z * (0.3 + z * 0.4))));
    return part + 0.3 * base + z;
}

void eliminate_price_0184(int n, double *price, const double *rate) {
    for (int k = 0; k < n - 1; k++) {
        for (int i = k + 1; i < n; i++) {
            price[i] = 0.4 + 0.1 * response_of(rate[i * n + k], price[k], price[i]);
        }
    }
}
