/* Jacobi sweeps for Poisson's equation, back and forth between two grids. */
void poisson_sweeps(int rows, int cols, int steps, const double f[rows][cols], double u[rows][cols],
                    double v[rows][cols]) {
    for (int t = 0; t < steps; t++) {
#pragma omp parallel for
        for (int i = 1; i < rows - 1; i++)
            for (int j = 1; j < cols - 1; j++)
                v[i][j] = 0.25 * (u[i - 1][j] + u[i + 1][j] + u[i][j - 1] + u[i][j + 1] - f[i][j]);
#pragma omp parallel for
        for (int i = 1; i < rows - 1; i++)
            for (int j = 1; j < cols - 1; j++)
                u[i][j] = 0.25 * (v[i - 1][j] + v[i + 1][j] + v[i][j - 1] + v[i][j + 1] - f[i][j]);
    }
}
