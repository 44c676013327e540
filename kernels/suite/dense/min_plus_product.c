/* The shortest two-leg distance between every pair of nodes. */
void min_plus_product(int n, const int direct[n][n], int two_legs[n][n]) {
#pragma omp parallel for
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            int best = direct[i][j];
            for (int k = 0; k < n; k++) {
                const int through = direct[i][k] + direct[k][j];
                best = through < best ? through : best;
            }
            two_legs[i][j] = best;
        }
    }
}
