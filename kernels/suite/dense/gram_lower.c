/* The lower triangle of A A'. */
void gram_lower(int n, int k, const float a[n][k], float g[n][n]) {
#pragma omp parallel for
    for (int i = 0; i < n; i++) {
        for (int j = 0; j <= i; j++) {
            float sum = 0.0f;
            for (int p = 0; p < k; p++)
                sum += a[i][p] * a[j][p];
            g[i][j] = sum;
        }
    }
}
