/* On float: 1-D map, 1-D fold, all pairs, division. */

void combine_input_0225(int n, const float *input, float *weights, float *hidden) {
    for (int i = 0; i < n; i++) {
        weights[i] = input[i];
    }
    for (int i = 0; i < n; i++) {
        float sum = 0;
        for (int j = 0; j < n; j++) {
            sum += weights[j] / weights[i];
        }
        hidden[i] = sum / n;
    }
}
