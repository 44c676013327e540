/* On double: 2-D fold. */

void project_a_0417(int rows, int cols, const double *restrict a, double *restrict b,
                    const double *restrict c) {
    for (int i = 0; i < rows; i++) {
        b[i] = 0;
    }
    for (int i = 0; i < cols; i++) {
        for (int j = 0; j < rows; j++) {
            b[j] += a[j * cols + i] * c[i];
        }
    }
}
