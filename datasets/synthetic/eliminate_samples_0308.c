/* On double: 2-D elimination, in place, a launch per pivot, 2-D fold, inner maximum, matrix product. */

void eliminate_samples_0308(int n, int m, double alpha, double *restrict samples,
                            const double *restrict response, double *restrict spectrum,
                            double *restrict envelope, const double *restrict level) {
    for (int k = 0; k < n - 1; k++) {
        for (int i = k + 1; i < n; i++) {
            for (int j = k + 1; j < n; j++) {
                samples[i * n + j] = 0.5 + 0.1 * samples[i * n + k] * samples[k * n + j] * samples[i * n + j];
            }
        }
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            double best = 0;
            for (int k = 0; k < n; k++) {
                const double candidate = samples[i * n + k] * response[j * n + k];
                if (candidate > best)
                    best = candidate;
            }
            spectrum[i * m + j] = alpha * best;
        }
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            envelope[i * n + j] = 0;
            for (int k = 0; k < m; k++) {
                envelope[i * n + j] += spectrum[i * m + k] * level[k * n + j];
            }
        }
    }
}
