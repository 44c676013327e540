/* On double: 2-D fold, grid sum, inner maximum. */

double project_density_0418(int n, int m, const double *restrict density) {
    double total = 0;
    for (int i = 0; i < n; i++) {
        double best = 0;
        for (int j = 0; j < m; j++) {
            const double candidate = density[i * m + j];
            if (candidate > best)
                best = candidate;
        }
        total += best;
    }
    return total;
}
