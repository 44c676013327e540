/* On float: 2-D row normalisation, inner maximum. */

void rescale_price_0447(int rows, int cols, float alpha, const float *price, float *rate) {
    for (int i = 0; i < rows; i++) {
        float best = 0;
        for (int j = 0; j < cols; j++) {
            const float candidate = price[i * cols + j];
            if (candidate > best)
                best = candidate;
        }
        for (int j = 0; j < cols; j++) {
            rate[i * cols + j] = alpha * price[i * cols + j] * best;
        }
    }
}
