/* Heat conduction through a cube whose conductivity varies from cell to cell. */
void conduct_3d(int n, int steps, const double rate[n][n][n], double u[n][n][n], double next[n][n][n]) {
    for (int t = 0; t < steps; t++) {
#pragma omp parallel for
        for (int i = 1; i < n - 1; i++) {
            for (int j = 1; j < n - 1; j++) {
                for (int k = 1; k < n - 1; k++) {
                    const double around = u[i - 1][j][k] + u[i + 1][j][k] + u[i][j - 1][k] + u[i][j + 1][k] +
                                          u[i][j][k - 1] + u[i][j][k + 1];
                    next[i][j][k] = u[i][j][k] + rate[i][j][k] * (around - 6.0 * u[i][j][k]);
                }
            }
        }
#pragma omp parallel for
        for (int i = 1; i < n - 1; i++)
            for (int j = 1; j < n - 1; j++)
                for (int k = 1; k < n - 1; k++)
                    u[i][j][k] = next[i][j][k];
    }
}
