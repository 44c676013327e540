/* y = A x from unordered (row, column, value) entries. */
void coo_scatter(int rows, int entries, const int *row, const int *column, const double *value,
                 const double *x, double *y) {
#pragma omp parallel for
    for (int i = 0; i < rows; i++)
        y[i] = 0.0;
#pragma omp parallel for
    for (int e = 0; e < entries; e++) {
#pragma omp atomic
        y[row[e]] += value[e] * x[column[e]];
    }
}
