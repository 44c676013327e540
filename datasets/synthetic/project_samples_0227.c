/* On float: time steps, swapped buffers, 2-D fold, matrix product. */

void project_samples_0227(int rows, int cols, int steps, float *samples, float *next_samples,
                          const float *response) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < rows; i++) {
            for (int j = 0; j < cols; j++) {
                float sum = 0;
                for (int k = 0; k < cols; k++) {
                    sum += samples[i * cols + k] * response[j * cols + k];
                }
                next_samples[i * cols + j] = 0.5f + 0.4f * sum / cols;
            }
        }
        float *spare = samples;
        samples = next_samples;
        next_samples = spare;
    }
}
