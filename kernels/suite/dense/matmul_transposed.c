/* C = A B', so that both operands are read along their rows. */
void matmul_transposed(int m, int n, int k, const double *restrict a, const double *restrict b,
                       double *restrict c) {
#pragma omp parallel for
    for (int i = 0; i < m; i++) {
        for (int j = 0; j < n; j++) {
            double sum = 0.0;
            for (int p = 0; p < k; p++)
                sum += a[i * k + p] * b[j * k + p];
            c[i * n + j] = sum;
        }
    }
}
