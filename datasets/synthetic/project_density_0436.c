/* On double: short outer loop, 3-D fold, matrix product, division, inner maximum. */

void project_density_0436(int channels, int n, int m, int p, const double *density, const double *pressure,
                          double *flux, const double *energy, double *velocity) {
    for (int i = 0; i < channels; i++) {
        for (int j = 0; j < n; j++) {
            for (int k = 0; k < p; k++) {
                double sum = 0;
                for (int l = 0; l < m; l++) {
                    const double t = pressure[k * m + l];
                    sum += density[(i * n + j) * m + l] / (t * t);
                }
                flux[(i * n + j) * p + k] = sum;
            }
        }
    }
    for (int i = 0; i < channels; i++) {
        for (int j = 0; j < n; j++) {
            double best = 0;
            for (int k = 0; k < p; k++) {
                const double candidate = flux[(i * n + j) * p + k];
                if (candidate > best)
                    best = candidate;
            }
            velocity[i * n + j] = 0.95 * velocity[i * n + j] + 0.05 * (best + energy[i * n + j]);
        }
    }
}
