/* On double: 2-D fold, matrix product, libm, division. */
#include <math.h>

void project_field_0152(int rows, int cols, int depth, const double *restrict field,
                        double *restrict charge, const double *restrict potential) {
    for (int i = 0; i < cols; i++) {
        for (int j = 0; j < depth; j++) {
            charge[i * depth + j] = 0;
            for (int k = 0; k < rows; k++) {
                charge[i * depth + j] += log(1.0 + field[k * cols + i] / potential[j * rows + k]);
            }
        }
    }
}
