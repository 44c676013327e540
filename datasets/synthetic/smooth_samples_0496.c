/* On float: time steps, 2-D stencil, data branch. */

void smooth_samples_0496(int rows, int cols, int steps, float *samples, const float *response,
                         float *spectrum) {
    for (int step = 0; step < steps; step++) {
        for (int i = 1; i < rows - 1; i++) {
            for (int j = 1; j < cols - 1; j++) {
                const float part = samples[(i - 1) * cols + j] + samples[i * cols + j - 1] + samples[i * cols + j + 1];
                const float around = part + samples[(i + 1) * cols + j];
                const float here = samples[i * cols + j];
                float value;
                if (response[i * cols + j] > 1.0f) {
                    value = 0.25f * (here + 0.2f * (around - 4.0f * here)) + 0.75f;
                } else {
                    value = here + 0.2f * (around - 4.0f * here);
                }
                spectrum[i * cols + j] = value;
            }
        }
        for (int i = 1; i < rows - 1; i++) {
            for (int j = 1; j < cols - 1; j++) {
                const float part = spectrum[(i - 1) * cols + j] + spectrum[i * cols + j - 1];
                const float part2 = part + spectrum[i * cols + j + 1] + spectrum[(i + 1) * cols + j];
                samples[i * cols + j] = (part2 + spectrum[i * cols + j]) / 5.0f;
            }
        }
    }
}
