/* One implicit diffusion solve along every row, by the Thomas algorithm. */
void tridiagonal_rows(int lines, int n, double r, const double rhs[lines][n], double upper[lines][n],
                      double x[lines][n]) {
#pragma omp parallel for
    for (int l = 0; l < lines; l++) {
        upper[l][0] = -r / (1.0 + 2.0 * r);
        x[l][0] = rhs[l][0] / (1.0 + 2.0 * r);
        for (int i = 1; i < n; i++) {
            const double pivot = 1.0 + 2.0 * r + r * upper[l][i - 1];
            upper[l][i] = -r / pivot;
            x[l][i] = (rhs[l][i] + r * x[l][i - 1]) / pivot;
        }
        for (int i = n - 2; i >= 0; i--)
            x[l][i] -= upper[l][i] * x[l][i + 1];
    }
}
