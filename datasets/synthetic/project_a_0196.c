/* On double: short outer loop, 2-D fold. */

#define CHANNELS 4

void project_a_0196(int n, const double *restrict a, const double *restrict b, double *restrict c) {
    for (int i = 0; i < CHANNELS; i++) {
        double sum = 0;
        for (int j = 0; j < n; j++) {
            sum += a[i * n + j] * b[i * n + j];
        }
        c[i] = sum;
    }
}
