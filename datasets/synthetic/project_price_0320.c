/* On double: 2-D fold, 1-D map. */

void project_price_0320(int n, const double *price, double *rate, const double *volume, double *yield) {
    for (int i = 0; i < n; i++) {
        rate[i] *= 0.5;
        for (int j = 0; j < n; j++) {
            rate[i] += price[i * n + j];
        }
    }
    for (int i = 0; i < n; i++) {
        yield[i] = rate[i] + volume[i];
    }
}
