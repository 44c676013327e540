/* y = A x. */
void matvec_rows(int rows, int cols, const double a[rows][cols], const double x[cols], double y[rows]) {
#pragma omp parallel for
    for (int i = 0; i < rows; i++) {
        y[i] = 0.0;
        for (int j = 0; j < cols; j++)
            y[i] += a[i][j] * x[j];
    }
}
