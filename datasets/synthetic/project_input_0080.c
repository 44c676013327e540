/* On double: 2-D fold, matrix product, data branch. */

void project_input_0080(int n, const double *input, double *weights) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            double sum = 0;
            for (int k = 0; k < n; k++) {
                sum += input[i * n + k] * input[k * n + j];
            }
            double value;
            if (input[i * n + j] > 1.0) {
                const double t = sum / n;
                value = t * (t + 0.6);
            } else {
                value = sum / n;
            }
            weights[i * n + j] += value;
        }
    }
}
