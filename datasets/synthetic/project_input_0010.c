/* On float: 1-D fold, all pairs, division. */

void project_input_0010(int n, const float *input, float *weights) {
    for (int i = 0; i < n; i++) {
        weights[i] *= 0.5f;
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            const float amount = input[i];
            weights[j] += amount / (1.0f + amount) / input[j];
        }
    }
}
