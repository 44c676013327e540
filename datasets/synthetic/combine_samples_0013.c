/* On double: time steps, 3-D map, in place. */

void combine_samples_0013(int rows, int cols, int depth, int steps, double *samples) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < rows; i++) {
            for (int j = 0; j < cols; j++) {
                for (int k = 0; k < depth; k++) {
                    const int at = (i * cols + j) * depth + k;
                    const double t = samples[at];
                    samples[at] = 0.5 + 0.05 * (0.3 + t * (0.2 + t * (0.3 + t * (0.25 + t * 0.6))));
                }
            }
        }
    }
}
