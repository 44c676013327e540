/* On float: 2-D map, in place, transposed access. */

void combine_samples_0128(int rows, int cols, float *samples) {
    for (int i = 0; i < cols; i++) {
        for (int j = 0; j < rows; j++) {
            samples[j * cols + i] = 0.125f * samples[j * cols + i] + 0.5f;
        }
    }
}
