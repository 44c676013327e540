/* On double: short outer loop, 4-D fill, libm. */
#include <math.h>

static double shape(double x) {
    const double t = 0.2 * x + 0.2;
    return exp(-1.0 / (1.0 + exp(-t * t))) * x;
}

void fill_input_0497(int channels, int n, int m, int p, double *input) {
    for (int i = 0; i < channels; i++) {
        for (int j = 0; j < n; j++) {
            for (int k = 0; k < m; k++) {
                for (int l = 0; l < p; l++) {
                    const double part = shape(0.5 + 0.01 * (double)((7 * l + 5 * k + 3 * j + i + 1) % 100));
                    input[((i * n + j) * m + k) * p + l] = part;
                }
            }
        }
    }
}
