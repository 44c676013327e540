/* y = A x with the same number of entries in every row, stored slot by slot. */
void ell_spmv(int rows, int width, const int *restrict column, const float *restrict value,
              const float *restrict x, float *restrict y) {
#pragma omp parallel for
    for (int i = 0; i < rows; i++) {
        float sum = 0.0f;
        for (int slot = 0; slot < width; slot++)
            sum += value[slot * rows + i] * x[column[slot * rows + i]];
        y[i] = sum;
    }
}
