/* Solves L X = B for many right-hand sides, one per column. */
void solve_many(int n, int rhs, const float l[n][n], const float b[n][rhs], float x[n][rhs]) {
#pragma omp parallel for
    for (int c = 0; c < rhs; c++) {
        for (int i = 0; i < n; i++) {
            float rest = b[i][c];
            for (int k = 0; k < i; k++)
                rest -= l[i][k] * x[k][c];
            x[i][c] = rest / l[i][i];
        }
    }
}
