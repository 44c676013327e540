/* On double: time steps, 1-D fold, triangular loop, all pairs, division, inner maximum. */

void project_samples_0141(int n, int steps, double *restrict samples, double *restrict response,
                          const double *restrict spectrum) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < n; i++) {
            double sum = 0;
            for (int j = i; j < n; j++) {
                sum += samples[j] / samples[i];
            }
            response[i] = 0.5 + 0.1 * sum / n;
        }
        for (int i = 0; i < n; i++) {
            double best = 0;
            for (int j = i; j < n; j++) {
                const double candidate = response[j] * spectrum[i * n + j];
                if (candidate > best)
                    best = candidate;
            }
            samples[i] = 0.4 + 0.4 * best;
        }
    }
}
