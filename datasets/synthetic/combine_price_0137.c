/* On double: time steps, 1-D map, in place, index branch. */

void combine_price_0137(int n, int steps, double *restrict price) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < n; i++) {
            if (i > 0 && i < n - 1) {
                const double t = price[i];
                price[i] = 0.1 + 0.125 * (0.25 + t * (0.2 + t * (0.3 + t * 0.9))) + 0.35;
            }
        }
    }
}
