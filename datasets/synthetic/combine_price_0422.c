/* On double: short inner loop, time steps, 3-D map, in place, data branch, square root, transposed access. */
#include <math.h>

void combine_price_0422(int n, int width, int steps, double *price, const double *rate,
                        const double *volume, const double *yield, const double *spread) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < n; j++) {
                for (int k = 0; k < width; k++) {
                    const int at = (i * n + j) * width + k;
                    double value;
                    if (yield[at] > 0.9) {
                        value = sqrt(price[at] * rate[at] + volume[i * n + j]);
                    } else {
                        value = price[at];
                    }
                    price[at] = 0.2 + 0.6 * value;
                }
            }
        }
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < width; j++) {
                for (int k = 0; k < n; k++) {
                    const int at = (i * n + k) * width + j;
                    price[at] = 0.4 + 0.4 * price[at] * spread[(i * n + k / 2) * width + j / 2];
                }
            }
        }
    }
}
