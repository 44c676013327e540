/* On double: 2-D row normalisation, grid sum. */

double rescale_price_0032(int rows, int cols, const double *price, const double *rate) {
    double total = 0;
    for (int i = 0; i < rows; i++) {
        double sum = 0;
        for (int j = 0; j < cols; j++) {
            const double t = price[i * cols + j];
            sum += 0.25 + t * (0.25 + t * (0.75 + t * 0.125));
        }
        const double mean = sum / cols;
        for (int j = 0; j < cols; j++) {
            total += price[i * cols + j] * (0.125 * rate[i * cols + j] + 0.2) + mean;
        }
    }
    return total;
}
