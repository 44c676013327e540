/* On float: 3-D stencil, clamped edges. */

void smooth_price_0494(int rows, int cols, int depth, const float *restrict price,
                       const float *restrict rate, float *restrict volume) {
    for (int i = 0; i < rows; i++) {
        for (int j = 0; j < cols; j++) {
            for (int k = 0; k < depth; k++) {
                const int i_before = i > 0 ? i - 1 : i;
                const int i_after = i < rows - 1 ? i + 1 : i;
                const int j_before = j > 0 ? j - 1 : j;
                const int j_after = j < cols - 1 ? j + 1 : j;
                const int k_before = k > 0 ? k - 1 : k;
                const int k_after = k < depth - 1 ? k + 1 : k;
                const int at = (i * cols + j) * depth + k;
                const float part = price[(i_before * cols + j) * depth + k] + price[(i * cols + j_before) * depth + k];
                const float part2 = part + price[(i * cols + j) * depth + k_before] + price[(i * cols + j) * depth + k_after];
                const float part3 = part2 + price[(i * cols + j_after) * depth + k] + price[(i_after * cols + j) * depth + k];
                volume[at] = (part3 + price[at]) * (1.0f / 7) * rate[at];
            }
        }
    }
}
