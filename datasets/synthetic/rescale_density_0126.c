/* On double: 2-D row normalisation, inner maximum. */

void rescale_density_0126(int n, int m, const double *density, double *pressure) {
    for (int i = 0; i < n; i++) {
        double best = 0;
        for (int j = 0; j < m; j++) {
            const double candidate = density[i * m + j];
            if (candidate > best)
                best = candidate;
        }
        double sum = 0;
        for (int j = 0; j < m; j++) {
            sum += density[i * m + j] * best;
        }
        const double mean = sum / m;
        for (int j = 0; j < m; j++) {
            const double gap = density[i * m + j] * best - mean;
            pressure[i * m + j] += gap * gap;
        }
    }
}
