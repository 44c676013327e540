/* On float: 2-D fold, matrix product. */

void project_input_0197(int n, int m, int p, const float *restrict input, float *restrict weights,
                        const float *restrict hidden, float *restrict bias, const float *restrict output) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            weights[i * m + j] = 0;
        }
        for (int j = 0; j < n; j++) {
            for (int k = 0; k < m; k++) {
                weights[i * m + k] += input[i * n + j] * hidden[k * n + j];
            }
        }
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < p; j++) {
            bias[i * p + j] = 0;
            for (int k = 0; k < m; k++) {
                bias[i * p + j] += weights[i * m + k] * output[j * m + k];
            }
        }
    }
}
