/* On double: 2-D stencil. */

void smooth_price_0040(int ni, int nj, const double *restrict price, double *restrict rate) {
    for (int i = 1; i < ni; i++) {
        for (int j = 1; j < nj; j++) {
            const double part = (price[(i - 1) * nj + j] + price[i * nj + j - 1] + price[i * nj + j]) / 3.0;
            rate[i * nj + j] = 0.5 * rate[i * nj + j] + 0.5 * part;
        }
    }
}
