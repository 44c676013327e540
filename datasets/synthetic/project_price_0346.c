/* On double: short inner loop, 2-D fold, matrix product. */

#define WIDTH 4

void project_price_0346(int n, const double *price, const double *rate, double *volume) {
    for (int i = 0; i < WIDTH; i++) {
        for (int j = 0; j < n; j++) {
            double sum = 0;
            for (int k = 0; k < n; k++) {
                sum += price[k * WIDTH + i] + rate[k * n + j];
            }
            volume[i * n + j] += 0.6 * sum;
        }
    }
}
