/* On double: time steps, swapped buffers, 2-D recurrence, division. */

void sweep_price_0177(int n, int m, int steps, double *price, double *next_price) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < m; i++) {
            for (int j = 1; j < n; j++) {
                const double t = price[j * m + i];
                const double part = next_price[(j - 1) * m + i] / (0.35 + t * (0.4 + t * (0.5 + t * (0.5 + t * 0.3))));
                next_price[j * m + i] = 0.5 + 0.02 * part;
            }
        }
        double *spare = price;
        price = next_price;
        next_price = spare;
    }
}
