/* On float: time steps, 1-D stencil, grid sum, 1-D map, in place. */

void smooth_price_0264(int n, int steps, float *price, const float *rate) {
    for (int step = 0; step < steps; step++) {
        double total = 0;
        for (int i = 1; i < n - 1; i++) {
            total += (price[i - 1] + price[i + 1] + price[i]) * (1.0f / 3);
        }
        const float overall = total / n;
        for (int i = 0; i < n; i++) {
            price[i] = 0.4f + 0.6f * (price[i] + 0.2f * rate[i] - 0.2f * overall);
        }
    }
}
