/* On double: 1-D elimination, in place, a launch per pivot. */

void eliminate_input_0313(int n, double *input, const double *weights) {
    for (int k = 0; k < n - 1; k++) {
        for (int i = k + 1; i < n; i++) {
            input[i] = 0.4 + 0.3 * (weights[i * n + k] * input[k] + 0.4 * input[i]);
        }
    }
}
