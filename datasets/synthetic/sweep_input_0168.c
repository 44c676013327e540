/* On float: 2-D recurrence, a launch per row, 2-D fold, triangular loop, matrix product, much arithmetic. */

void sweep_input_0168(int n, int m, int p, const float *input, float *weights, const float *hidden,
                      float *bias, const float *output, float *scales, const float *gradient) {
    for (int i = 1; i < n; i++) {
        for (int j = 1; j < n; j++) {
            const float part = 0.5f * input[i * n + j] + 0.6f + weights[(i - 1) * n + j - 1];
            weights[i * n + j] = 0.5f * weights[(i - 1) * n + j] + 0.5f * 0.3f * (part + hidden[i * n + j]);
        }
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            bias[i * m + j] = 0;
        }
        for (int j = i; j < n; j++) {
            for (int k = 0; k < m; k++) {
                bias[i * m + k] += weights[i * n + j] - 0.2f * 0.4f * output[j * m + k];
            }
        }
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < p; j++) {
            scales[i * p + j] *= 0.5f;
        }
        for (int j = 0; j < m; j++) {
            for (int k = 0; k < p; k++) {
                const float base = gradient[j * p + k];
                const float base2 = 0.2f * bias[i * m + j];
                const float base3 = 0.5f * base + 0.35f;
                const float t = 0.2f + base3 * (0.6f + base3 * 0.75f);
                const float part = 0.5f * (0.5f + base * (0.125f + base * (0.5f + base * 0.9f))) + 0.5f;
                const float part2 = 0.75f * 0.125f * 0.125f * base2 * (0.25f + t * (0.9f + t * (0.75f + t * 0.35f)));
                scales[i * p + k] += part2 + 0.3f * part + 0.75f * 0.6f * base2 + 0.35f * base3;
            }
        }
    }
}
