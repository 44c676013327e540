/* On double: 3-D map, libm, square root, division. */
#include <math.h>

void combine_price_0420(int rows, int cols, int depth, double alpha, const double *restrict price,
                        double *restrict rate) {
    for (int i = 0; i < rows; i++) {
        for (int j = 0; j < cols; j++) {
            for (int k = 0; k < depth; k++) {
                const int at = (i * cols + j) * depth + k;
                const double base = price[at];
                const double t = 0.75 * base;
                rate[at] = alpha * erf(sqrt(1.0 + t * (t + 0.25))) / (0.35 * fmin(base, 1.25) + 0.4);
            }
        }
    }
}
