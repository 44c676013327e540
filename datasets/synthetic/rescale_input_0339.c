/* On double: 3-D row normalisation, division, 3-D map. */

void rescale_input_0339(int n, const double *restrict input, double *restrict weights,
                        const double *restrict hidden, double *restrict bias) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            double sum = 0;
            for (int k = 0; k < n; k++) {
                sum += 0.75 * input[(k * n + i) * n + j] + 0.5;
            }
            const double mean = sum / n;
            for (int k = 0; k < n; k++) {
                const double t = input[(k * n + i) * n + j];
                weights[(k * n + i) * n + j] = t * t / (1.0 + mean);
            }
        }
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            for (int k = 0; k < n; k++) {
                const int at = (i * n + j) * n + k;
                bias[at] = weights[at] + 0.3 * hidden[j];
            }
        }
    }
}
