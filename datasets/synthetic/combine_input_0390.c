/* On double: short outer loop, 3-D map, grid sum. */

double combine_input_0390(int channels, int n, double alpha, const double *restrict input) {
    double total = 0;
    for (int i = 0; i < channels; i++) {
        for (int j = 0; j < n; j++) {
            for (int k = 0; k < n; k++) {
                const int at = (i * n + j) * n + k;
                const double t = input[at];
                const double base = t * (t + 0.5);
                total += alpha * (0.25 * base * (base + 0.3) + 0.125) * (0.35 * base + 0.4);
            }
        }
    }
    return total;
}
