/* y = A' x, adding one row of A at a time. */
void matvec_scatter(int rows, int cols, const double *a, const double *x, double *y) {
#pragma omp parallel for
    for (int j = 0; j < cols; j++)
        y[j] = 0.0;
#pragma omp parallel for reduction(+ : y[ : cols])
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < cols; j++)
            y[j] += a[i * cols + j] * x[i];
}
