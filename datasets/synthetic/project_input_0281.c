/* On double: short outer loop, 3-D fold, inner maximum, triangular loop. */

#define CHANNELS 16

void project_input_0281(int n, const double *input, const double *weights, double *hidden) {
    for (int i = 0; i < CHANNELS; i++) {
        for (int j = 0; j < n; j++) {
            double best = 0;
            for (int k = 0; k <= j; k++) {
                const double candidate = input[(i * n + j) * n + k] * weights[k];
                if (candidate > best)
                    best = candidate;
            }
            hidden[i * n + j] += best;
        }
    }
}
