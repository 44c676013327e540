/* On double: 2-D fold, matrix product, libm. */
#include <math.h>

void project_a_0217(int n, int m, const double *restrict a, const double *restrict b,
                    const double *restrict c, const double *restrict d, double *restrict e) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            double sum = 0;
            for (int k = 0; k < n; k++) {
                sum += exp(-a[i * n + k]) * b[k * m + j] + c[k * m + j];
            }
            e[i * m + j] += sum + d[j];
        }
    }
}
