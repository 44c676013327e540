/* B = A'. */
void transpose(int rows, int cols, const float *restrict a, float *restrict b) {
#pragma omp parallel for
    for (int i = 0; i < cols; i++)
        for (int j = 0; j < rows; j++)
            b[i * rows + j] = a[j * cols + i];
}
