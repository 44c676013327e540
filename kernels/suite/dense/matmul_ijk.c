/* C = A B by inner products, which walk down B's columns. */
void matmul_ijk(int m, int n, int k, const float *a, const float *b, float *c) {
#pragma omp parallel for
    for (int i = 0; i < m; i++) {
        for (int j = 0; j < n; j++) {
            float sum = 0.0f;
            for (int p = 0; p < k; p++)
                sum += a[i * k + p] * b[p * n + j];
            c[i * n + j] = sum;
        }
    }
}
