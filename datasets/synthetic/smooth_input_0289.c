/* On float: 3-D stencil, grid sum. */

double smooth_input_0289(int rows, int cols, int depth, float alpha, const float *restrict input,
                         float *restrict weights) {
    for (int i = 1; i < rows - 1; i++) {
        for (int j = 1; j < cols - 1; j++) {
            for (int k = 1; k < depth - 1; k++) {
                const int at = (i * cols + j) * depth + k;
                const float part = input[((i - 1) * cols + j) * depth + k] + input[(i * cols + j - 1) * depth + k];
                const float part2 = part + input[(i * cols + j) * depth + k - 1] + input[(i * cols + j) * depth + k + 1];
                const float part3 = part2 + input[(i * cols + j + 1) * depth + k] + input[((i + 1) * cols + j) * depth + k];
                const float here = input[at];
                weights[at] = here + 0.1f * (part3 - 6.0f * here);
            }
        }
    }
    double total = 0;
    for (int i = 1; i < rows - 1; i++) {
        for (int j = 1; j < cols - 1; j++) {
            for (int k = 1; k < depth - 1; k++) {
                const int at = (i * cols + j) * depth + k;
                const float part = weights[((i - 1) * cols + j) * depth + k] + weights[(i * cols + j - 1) * depth + k];
                const float part2 = part + weights[(i * cols + j) * depth + k - 1] + weights[(i * cols + j) * depth + k + 1];
                const float part3 = part2 + weights[(i * cols + j + 1) * depth + k] + weights[((i + 1) * cols + j) * depth + k];
                total += alpha * (part3 + weights[at]) * (1.0f / 7);
            }
        }
    }
    return total;
}
