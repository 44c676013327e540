/* On float: 2-D fold, inner maximum, matrix product. */

void project_a_0368(int n, int m, int p, const float *restrict a, const float *restrict b,
                    float *restrict c) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < p; j++) {
            float best = 0;
            for (int k = 0; k < m; k++) {
                const float candidate = 0.5f * a[i * m + k] * b[j * m + k];
                if (candidate > best)
                    best = candidate;
            }
            c[i * p + j] = 0.8f * c[i * p + j] + 0.2f * best;
        }
    }
}
