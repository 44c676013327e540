/* On double: 2-D fold. */

void project_a_0083(int rows, int cols, const double *a, double *b, const double *c) {
    for (int i = 0; i < cols; i++) {
        for (int j = 0; j < rows; j++) {
            b[j] += a[j * cols + i] * c[j * cols + i];
        }
    }
}
