/* On double: short inner loop, 2-D fold, matrix product, square root. */
#include <math.h>

void project_field_0146(int n, int width, double alpha, const double *field, const double *charge,
                        double *potential) {
    for (int i = 0; i < width; i++) {
        for (int j = 0; j < n; j++) {
            double sum = 0;
            for (int k = 0; k < n; k++) {
                sum += 1.0 / sqrt(field[k * width + i] * charge[k * n + j]);
            }
            potential[i * n + j] = alpha * sum;
        }
    }
}
