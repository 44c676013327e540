/* On float: 1-D map, outer product. */

void combine_input_0381(int n, int m, const float *input, const float *weights, float *hidden) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            hidden[i * m + j] = input[i] * weights[j];
        }
    }
}
