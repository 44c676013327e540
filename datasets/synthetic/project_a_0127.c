/* On float: short outer loop, 3-D fold, grid sum, inner maximum, matrix product. */

void project_a_0127(int channels, int n, int m, int p, const float *restrict a, const float *restrict b,
                    double *restrict result) {
    double total = 0;
    for (int i = 0; i < channels; i++) {
        for (int j = 0; j < n; j++) {
            for (int k = 0; k < p; k++) {
                float best = 0;
                for (int l = 0; l < m; l++) {
                    const float candidate = a[(i * n + j) * m + l] * b[k * m + l];
                    if (candidate > best)
                        best = candidate;
                }
                total += best;
            }
        }
    }
    *result = total;
}
