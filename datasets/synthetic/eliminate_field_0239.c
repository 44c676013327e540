/* On double: 2-D elimination, in place, a launch per pivot, 2-D map, triangular loop, transposed access. */
#include <math.h>

void eliminate_field_0239(int n, double *field, const double *charge, const double *potential,
                          double *current) {
    for (int k = 0; k < n - 1; k++) {
        for (int i = k + 1; i < n; i++) {
            for (int j = k + 1; j < n; j++) {
                field[i * n + j] = 0.4 + 0.25 * (fmin(field[i * n + k], 1.25) * field[k * n + j] + field[i * n + j]);
            }
        }
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j <= i; j++) {
            current[i * n + j] = field[i * n + j] * charge[j * n + i] * potential[i * n + j];
        }
    }
}
