/* On float: time steps, 2-D stencil, 2-D row normalisation. */

void smooth_price_0041(int rows, int cols, int steps, float *price, float *rate) {
    for (int step = 0; step < steps; step++) {
        for (int i = 1; i < rows - 1; i++) {
            for (int j = 1; j < cols - 1; j++) {
                const int at = i * cols + j;
                const float part = price[(i - 1) * cols + j] + price[i * cols + j - 1] + price[i * cols + j + 1];
                const float around = part + price[(i + 1) * cols + j];
                const float here = price[at];
                rate[at] = here + 0.2f * (around - 4.0f * here);
            }
        }
        for (int i = 0; i < rows; i++) {
            float sum = 0;
            for (int j = 0; j < cols; j++) {
                sum += rate[i * cols + j];
            }
            const float mean = sum / cols;
            for (int j = 0; j < cols; j++) {
                price[i * cols + j] = 0.5f + 0.3f * rate[i * cols + j] * mean;
            }
        }
    }
}
