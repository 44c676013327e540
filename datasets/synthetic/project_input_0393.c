/* On double: 2-D fold, triangular loop, matrix product. */

void project_input_0393(int n, int m, const double *restrict input, const double *restrict weights,
                        const double *restrict hidden, double *restrict bias) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            double sum = 0;
            for (int k = i; k < n; k++) {
                const double t = weights[k * m + j];
                const double part = input[i * n + k] * (0.75 + t * (0.35 + t * (0.4 + t * (0.4 + t * 0.5))));
                sum += part;
            }
            bias[i * m + j] = 0.95 * bias[i * m + j] + 0.05 * (sum + hidden[i]);
        }
    }
}
