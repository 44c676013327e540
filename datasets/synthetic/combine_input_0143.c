/* On double: 2-D map, grid sum, libm. */
#include <math.h>

double combine_input_0143(int n, int m, const double *restrict input) {
    double total = 0;
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            const double t = input[i * m + j];
            total += 1.0 / (1.0 + exp(-(0.6 + t * (0.6 + t * 0.35))));
        }
    }
    return total;
}
