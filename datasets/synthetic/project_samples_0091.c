/* On float: 2-D fold, matrix product. */

void project_samples_0091(int rows, int cols, int depth, const float *restrict samples,
                          float *restrict response, const float *restrict spectrum) {
    for (int i = 0; i < cols; i++) {
        for (int j = 0; j < depth; j++) {
            response[i * depth + j] = 0;
            for (int k = 0; k < rows; k++) {
                response[i * depth + j] += samples[k * cols + i] * spectrum[k * depth + j];
            }
        }
    }
}
