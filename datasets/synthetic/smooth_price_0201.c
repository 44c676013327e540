/* On double: 2-D stencil, grid sum. */

void smooth_price_0201(int n, const double *restrict price, const double *restrict rate,
                       double *restrict result) {
    double total = 0;
    for (int i = 2; i < n - 2; i++) {
        for (int j = 2; j < n - 2; j++) {
            const int at = i * n + j;
            const double part = price[(i - 2) * n + j] + price[(i - 1) * n + j] + price[i * n + j - 2];
            const double part2 = part + price[i * n + j - 1] + price[i * n + j + 1] + price[i * n + j + 2];
            const double part3 = (part2 + price[(i + 1) * n + j] + price[(i + 2) * n + j] + price[at]) / 9.0;
            total += part3 * rate[at];
        }
    }
    *result = total;
}
