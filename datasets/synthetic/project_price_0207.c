/* On double: 2-D fold, division. */

void project_price_0207(int n, int m, const double *price, double *rate, const double *volume) {
    for (int i = 0; i < n; i++) {
        rate[i] *= 0.5;
    }
    for (int i = 0; i < m; i++) {
        for (int j = 0; j < n; j++) {
            rate[j] += price[j * m + i] / volume[i];
        }
    }
}
