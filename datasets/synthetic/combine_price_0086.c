/* On double: short outer loop, 4-D map, transposed access. */

void combine_price_0086(int channels, int n, int m, int p, const double *price, const double *rate,
                        double *volume) {
    for (int i = 0; i < channels; i++) {
        for (int j = 0; j < n; j++) {
            for (int k = 0; k < p; k++) {
                for (int l = 0; l < m; l++) {
                    const int at = ((i * n + j) * m + l) * p + k;
                    volume[((i * n + j) * p + k) * m + l] = price[at] * rate[((i * n + j) * p + k) * m + l];
                }
            }
        }
    }
}
