/* On float: time steps, swapped buffers, 3-D stencil. */

void smooth_density_0463(int rows, int cols, int depth, int steps, float *density, float *next_density) {
    for (int step = 0; step < steps; step++) {
        for (int i = 1; i < rows - 1; i++) {
            for (int j = 1; j < cols - 1; j++) {
                for (int k = 1; k < depth - 1; k++) {
                    const int at = (i * cols + j) * depth + k;
                    const float part = density[((i - 1) * cols + j - 1) * depth + k - 1] + density[((i - 1) * cols + j - 1) * depth + k];
                    const float part2 = part + density[((i - 1) * cols + j - 1) * depth + k + 1] + density[((i - 1) * cols + j) * depth + k - 1];
                    const float part3 = part2 + density[((i - 1) * cols + j) * depth + k] + density[((i - 1) * cols + j) * depth + k + 1];
                    const float part4 = part3 + density[((i - 1) * cols + j + 1) * depth + k - 1];
                    const float part5 = part4 + density[((i - 1) * cols + j + 1) * depth + k] + density[((i - 1) * cols + j + 1) * depth + k + 1];
                    const float part6 = part5 + density[(i * cols + j - 1) * depth + k - 1] + density[(i * cols + j - 1) * depth + k];
                    const float part7 = part6 + density[(i * cols + j - 1) * depth + k + 1] + density[(i * cols + j) * depth + k - 1];
                    const float part8 = part7 + density[(i * cols + j) * depth + k + 1] + density[(i * cols + j + 1) * depth + k - 1];
                    const float part9 = part8 + density[(i * cols + j + 1) * depth + k] + density[(i * cols + j + 1) * depth + k + 1];
                    const float part10 = part9 + density[((i + 1) * cols + j - 1) * depth + k - 1];
                    const float part11 = part10 + density[((i + 1) * cols + j - 1) * depth + k] + density[((i + 1) * cols + j - 1) * depth + k + 1];
                    const float part12 = part11 + density[((i + 1) * cols + j) * depth + k - 1] + density[((i + 1) * cols + j) * depth + k];
                    const float part13 = part12 + density[((i + 1) * cols + j) * depth + k + 1] + density[((i + 1) * cols + j + 1) * depth + k - 1];
                    const float part14 = part13 + density[((i + 1) * cols + j + 1) * depth + k] + density[((i + 1) * cols + j + 1) * depth + k + 1];
                    next_density[at] = (part14 + density[at]) * (1.0f / 27);
                }
            }
        }
        float *spare = density;
        density = next_density;
        next_density = spare;
    }
}
