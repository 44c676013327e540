/* On double: 1-D map, triangular loop, outer product, transposed access. */
#include <math.h>

void combine_a_0261(int n, double alpha, const double *restrict a, const double *restrict b,
                    const double *restrict c, double *restrict d) {
    for (int i = 0; i < n; i++) {
        for (int j = i; j < n; j++) {
            d[i * n + j] = alpha * (fabs(a[i] - b[j]) + 0.5 * c[j * n + i]);
        }
    }
}
