/* Over-relaxation on a chequerboard, one colour at a time. */
void red_black_relax(int n, int steps, double omega, double u[n][n]) {
    for (int t = 0; t < steps; t++) {
        for (int colour = 0; colour < 2; colour++) {
#pragma omp parallel for
            for (int i = 1; i < n - 1; i++) {
                for (int j = 1; j < n - 1; j++) {
                    if ((i + j) % 2 == colour)
                        u[i][j] += omega *
                                   (0.25 * (u[i - 1][j] + u[i + 1][j] + u[i][j - 1] + u[i][j + 1]) - u[i][j]);
                }
            }
        }
    }
}
