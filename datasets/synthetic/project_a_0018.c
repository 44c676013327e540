/* On double: short outer loop, 3-D fold. */

#define CHANNELS 8

void project_a_0018(int n, int m, const double *restrict a, double *restrict b, const double *restrict c) {
    for (int i = 0; i < CHANNELS; i++) {
        for (int j = 0; j < n; j++) {
            b[i * n + j] = 0;
        }
        for (int j = 0; j < m; j++) {
            for (int k = 0; k < n; k++) {
                b[i * n + k] += a[(i * n + k) * m + j] * c[j];
            }
        }
    }
}
