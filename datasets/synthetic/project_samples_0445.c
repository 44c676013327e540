/* On double: 3-D fold, matrix product. */

void project_samples_0445(int n, int m, const double *restrict samples, double *restrict response,
                          const double *restrict spectrum) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            for (int k = 0; k < m; k++) {
                response[(i * n + j) * m + k] *= 0.5;
            }
            for (int k = 0; k < n; k++) {
                for (int l = 0; l < m; l++) {
                    response[(i * n + j) * m + l] += samples[(i * n + j) * n + k] * spectrum[l * n + k];
                }
            }
        }
    }
}
