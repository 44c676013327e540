/* On float: short outer loop, 3-D fold, data branch, inner maximum. */

#define CHANNELS 50

void project_input_0392(int n, int m, const float *input, float *weights, const float *hidden,
                        const float *bias, float *output) {
    for (int i = 0; i < CHANNELS; i++) {
        for (int j = 0; j < n; j++) {
            for (int k = 0; k < m; k++) {
                if (input[(i * n + j) * m + k] > 1.0f) {
                    weights[i * m + k] += input[(i * n + j) * m + k] * hidden[j];
                }
            }
        }
    }
    for (int i = 0; i < CHANNELS; i++) {
        for (int j = 0; j < n; j++) {
            float best = 0;
            for (int k = 0; k < m; k++) {
                const float candidate = input[(i * n + j) * m + k] * bias[k];
                if (candidate > best)
                    best = candidate;
            }
            output[i * n + j] = best;
        }
    }
}
