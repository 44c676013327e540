/* On float: 3-D fold. */

void project_input_0427(int rows, int cols, int depth, const float *restrict input, float *restrict weights,
                        const float *restrict hidden) {
    for (int i = 0; i < rows; i++) {
        for (int j = 0; j < cols; j++) {
            weights[i * cols + j] *= 0.5f;
        }
        for (int j = 0; j < depth; j++) {
            for (int k = 0; k < cols; k++) {
                weights[i * cols + k] += input[(i * cols + k) * depth + j] * hidden[j];
            }
        }
    }
}
