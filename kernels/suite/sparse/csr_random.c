/* y = A x for compressed sparse rows whose columns fall anywhere. */
void csr_random(int rows, const int *row_start, const int *column, const double *value, const double *x,
                double *y) {
#pragma omp parallel for
    for (int i = 0; i < rows; i++) {
        double sum = 0.0;
        /* gpuworth: trips=24 */
        for (int p = row_start[i]; p < row_start[i + 1]; p++)
            sum += value[p] * x[column[p]];
        y[i] = sum;
    }
}
