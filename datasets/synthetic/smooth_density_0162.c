/* On double: 3-D stencil, transposed access, libm, division. */
#include <math.h>

void smooth_density_0162(int n, int m, int p, const double *density, const double *pressure, double *flux) {
    for (int i = 2; i < n - 2; i++) {
        for (int j = 2; j < m - 2; j++) {
            for (int k = 2; k < p - 2; k++) {
                const int at = (i * m + j) * p + k;
                const double part = density[((i - 2) * m + j) * p + k] + density[((i - 1) * m + j) * p + k];
                const double part2 = part + density[(i * m + j - 2) * p + k] + density[(i * m + j - 1) * p + k];
                const double part3 = part2 + density[(i * m + j) * p + k - 2] + density[(i * m + j) * p + k - 1];
                const double part4 = part3 + density[(i * m + j) * p + k + 1] + density[(i * m + j) * p + k + 2];
                const double part5 = part4 + density[(i * m + j + 1) * p + k] + density[(i * m + j + 2) * p + k];
                const double part6 = part5 + density[((i + 1) * m + j) * p + k] + density[((i + 2) * m + j) * p + k];
                const double part7 = 1.0 / (1.0 + exp(-(part6 + density[at]) * (1.0 / 13))) / pressure[(i * p + k) * m + j];
                flux[at] = part7;
            }
        }
    }
}
