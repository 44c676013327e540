/* On double: 3-D sliding window, grid sum, inner maximum. */

double filter_a_0178(int rows, int cols, int depth, int window, const double *restrict a) {
    double total = 0;
    for (int i = 0; i < rows; i++) {
        for (int j = 0; j < cols - window + 1; j++) {
            for (int k = 0; k < depth - window + 1; k++) {
                double best = 0;
                for (int dj = 0; dj < window; dj++) {
                    for (int dk = 0; dk < window; dk++) {
                        const double t = a[(i * cols + j + dj) * depth + k + dk];
                        const double candidate = t * (t + 0.2);
                        if (candidate > best)
                            best = candidate;
                    }
                }
                total += best;
            }
        }
    }
    return total;
}
