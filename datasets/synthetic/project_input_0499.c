/* On double: interleaved data, 1-D fold, matrix times vector. */

void project_input_0499(int n, int m, double alpha, const double *restrict input,
                        const double *restrict weights, double *restrict hidden) {
    for (int i = 0; i < m; i++) {
        double sum = 0;
        for (int j = 0; j < n; j++) {
            const double t = input[3 * j];
            const double base = input[3 * j + 1];
            const double part = 0.3 * (0.4 + t * (0.35 + t * (0.4 + t * (0.25 + t * 0.9)))) + 0.5;
            sum += part * base * base + 0.25 * weights[i * n + j] + base;
        }
        hidden[i] = alpha * sum;
    }
}
