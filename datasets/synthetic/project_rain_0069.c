/* On float: 2-D fold, matrix product, data branch. */

void project_rain_0069(int rows, int cols, int depth, const float *restrict rain,
                       const float *restrict soil, const float *restrict runoff, float *restrict slope) {
    for (int i = 0; i < cols; i++) {
        for (int j = 0; j < depth; j++) {
            float sum = 0;
            for (int k = 0; k < rows; k++) {
                if (rain[k * cols + i] > 1.25f) {
                    sum += rain[k * cols + i] * soil[j * rows + k] + runoff[k * cols + i];
                }
            }
            slope[i * depth + j] = 0.2f * sum;
        }
    }
}
