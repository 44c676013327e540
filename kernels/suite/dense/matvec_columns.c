/* y = A' x, walking down each column. */
void matvec_columns(int rows, int cols, const float *a, const float *x, float *y) {
#pragma omp parallel for
    for (int j = 0; j < cols; j++) {
        float sum = 0.0f;
        for (int i = 0; i < rows; i++)
            sum += a[i * cols + j] * x[i];
        y[j] = sum;
    }
}
