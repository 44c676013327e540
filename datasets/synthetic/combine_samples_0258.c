/* On float: short inner loop, time steps, 3-D map, in place, transposed access. */

void combine_samples_0258(int n, int m, int width, int steps, float *restrict samples) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < width; j++) {
                for (int k = 0; k < m; k++) {
                    const int at = (i * m + k) * width + j;
                    samples[at] = 0.75f * samples[at] + 0.2f;
                }
            }
        }
    }
}
