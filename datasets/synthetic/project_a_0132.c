/* On double: short outer loop, 2-D fold, matrix product. */

void project_a_0132(int channels, int n, const double *restrict a, double *restrict b,
                    const double *restrict c) {
    for (int i = 0; i < channels; i++) {
        for (int j = 0; j < channels; j++) {
            b[i * channels + j] *= 0.5;
            for (int k = 0; k < n; k++) {
                b[i * channels + j] += a[i * n + k] * c[k * channels + j];
            }
        }
    }
}
