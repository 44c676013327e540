/* On double: time steps, 2-D stencil. */

void smooth_samples_0093(int rows, int cols, int steps, double *samples, double *response) {
    for (int step = 0; step < steps; step++) {
        for (int i = 2; i < rows - 2; i++) {
            for (int j = 2; j < cols - 2; j++) {
                const int at = i * cols + j;
                const double part = samples[(i - 2) * cols + j] + samples[(i - 1) * cols + j];
                const double part2 = part + samples[i * cols + j - 2] + samples[i * cols + j - 1];
                const double part3 = part2 + samples[i * cols + j + 1] + samples[i * cols + j + 2];
                const double part4 = part3 + samples[(i + 1) * cols + j] + samples[(i + 2) * cols + j];
                response[at] = (part4 + samples[at]) * (1.0 / 9);
            }
        }
        for (int i = 3; i < rows - 3; i++) {
            for (int j = 3; j < cols - 3; j++) {
                const int at = i * cols + j;
                const double part = response[(i - 3) * cols + j] + 2.0 * response[(i - 2) * cols + j];
                const double part2 = part + 3.0 * response[(i - 1) * cols + j] + response[i * cols + j - 3];
                const double part3 = part2 + 2.0 * response[i * cols + j - 2] + 3.0 * response[i * cols + j - 1];
                const double part4 = part3 + 3.0 * response[i * cols + j + 1] + 2.0 * response[i * cols + j + 2];
                const double part5 = part4 + response[i * cols + j + 3] + 3.0 * response[(i + 1) * cols + j];
                const double part6 = part5 + 2.0 * response[(i + 2) * cols + j] + response[(i + 3) * cols + j];
                const double here = response[at];
                samples[at] = here + 0.01 * (part6 - 24.0 * here);
            }
        }
    }
}
