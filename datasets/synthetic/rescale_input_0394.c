/* On double: short outer loop, 2-D row normalisation, inner maximum, data branch. */

#define CHANNELS 5

void rescale_input_0394(int n, const double *input, double *weights) {
    for (int i = 0; i < CHANNELS; i++) {
        double best = 0;
        for (int j = 0; j < n; j++) {
            if (input[i * n + j] > 1.25) {
                const double candidate = input[i * n + j];
                if (candidate > best)
                    best = candidate;
            }
        }
        for (int j = 0; j < n; j++) {
            weights[i * n + j] = input[i * n + j] + best;
        }
    }
}
