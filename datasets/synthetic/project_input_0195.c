/* On double: 3-D fold. */

void project_input_0195(int n, double alpha, const double *restrict input, const double *restrict weights,
                        double *restrict hidden) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            double sum = 0;
            for (int k = 0; k < n; k++) {
                const double t = input[(i * n + j) * n + k];
                const double t2 = 0.3 + 0.15 * (0.9 + t * (0.5 + t * (0.3 + t * (0.9 + t * 0.2))));
                const double t3 = weights[k];
                const double t4 = 0.35 + t3 * (0.2 + t3 * 0.6);
                const double part = (0.5 + t2 * (0.4 + t2 * 0.35)) * (0.4 + t4 * (0.5 + t4 * (0.35 + t4 * (0.125 + t4 * 0.2))));
                sum += part;
            }
            hidden[i * n + j] = alpha * sum;
        }
    }
}
