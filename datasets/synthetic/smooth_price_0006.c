/* On float: time steps, 3-D stencil, grid maximum, 3-D map, in place, transposed access, much arithmetic. */

void smooth_price_0006(int rows, int cols, int depth, int steps, float *price, const float *rate,
                       const float *volume, const float *yield, const float *spread) {
    for (int step = 0; step < steps; step++) {
        float peak = 0;
        for (int i = 2; i < rows - 2; i++) {
            for (int j = 2; j < cols - 2; j++) {
                for (int k = 2; k < depth - 2; k++) {
                    const int at = (i * cols + j) * depth + k;
                    const float part = price[((i - 2) * cols + j) * depth + k] + price[((i - 1) * cols + j) * depth + k];
                    const float part2 = part + price[(i * cols + j - 2) * depth + k] + price[(i * cols + j - 1) * depth + k];
                    const float part3 = part2 + price[(i * cols + j) * depth + k - 2] + price[(i * cols + j) * depth + k - 1];
                    const float part4 = part3 + price[(i * cols + j) * depth + k + 1] + price[(i * cols + j) * depth + k + 2];
                    const float part5 = part4 + price[(i * cols + j + 1) * depth + k] + price[(i * cols + j + 2) * depth + k];
                    const float part6 = part5 + price[((i + 1) * cols + j) * depth + k] + price[((i + 2) * cols + j) * depth + k];
                    const float here = price[at];
                    const float candidate = 0.125f * (here + 0.01f * (part6 - 12.0f * here));
                    if (candidate > peak)
                        peak = candidate;
                }
            }
        }
        for (int i = 0; i < rows; i++) {
            for (int j = 0; j < depth; j++) {
                for (int k = 0; k < cols; k++) {
                    const int at = (i * cols + k) * depth + j;
                    const float part = 0.25f + peak * (0.6f + peak * (0.5f + peak * (0.25f + peak * 0.2f)));
                    const float t = 0.25f * part;
                    const float t2 = spread[at];
                    const float t3 = price[at];
                    const float t4 = 0.75f + t3 * (0.25f + t3 * 0.3f);
                    const float t5 = 0.6f * rate[i];
                    const float part2 = (0.5f + t4 * (0.4f + t4 * (0.125f + t4 * 0.4f))) * (0.125f * t5 * (t5 + 0.6f) + 0.6f);
                    const float part3 = part2 + volume[at] + yield[k] + 0.125f + t2 * (0.125f + t2 * (0.2f + t2 * 0.5f));
                    price[at] = 0.3f + 0.1f * (part3 - 0.2f * (0.4f + t * (0.2f + t * 0.9f)));
                }
            }
        }
    }
}
