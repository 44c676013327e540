/* On double: 1-D fill. */

void fill_price_0311(int n, double *restrict price) {
    for (int i = 0; i < n; i++) {
        price[i] = 0.5 + 0.01 * (double)((i + 1) % 100);
    }
}
