/* On double: time steps, 1-D map, grid sum, in place. */

void combine_a_0444(int n, int steps, double *restrict a, const double *restrict b) {
    for (int step = 0; step < steps; step++) {
        double total = 0;
        for (int i = 0; i < n; i++) {
            total += a[i] - 0.2 * b[i];
        }
        const double overall = total / n;
        for (int i = 0; i < n; i++) {
            a[i] = 0.2 + 0.5 * (a[i] + 0.5 * overall);
        }
    }
}
