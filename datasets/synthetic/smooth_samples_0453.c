/* On float: time steps, 3-D stencil, clamped edges, 3-D map. */

void smooth_samples_0453(int n, int m, int p, int steps, float *restrict samples, float *restrict response) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < m; j++) {
                for (int k = 0; k < p; k++) {
                    const int i_before = i > 0 ? i - 1 : i;
                    const int i_after = i < n - 1 ? i + 1 : i;
                    const int j_before = j > 0 ? j - 1 : j;
                    const int j_after = j < m - 1 ? j + 1 : j;
                    const int k_before = k > 0 ? k - 1 : k;
                    const int k_after = k < p - 1 ? k + 1 : k;
                    const int at = (i * m + j) * p + k;
                    const float part = samples[(i_before * m + j) * p + k] + samples[(i * m + j_before) * p + k];
                    const float part2 = part + samples[(i * m + j) * p + k_before] + samples[(i * m + j) * p + k_after];
                    const float part3 = part2 + samples[(i * m + j_after) * p + k] + samples[(i_after * m + j) * p + k];
                    response[at] = (part3 + samples[at]) * (1.0f / 7);
                }
            }
        }
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < m; j++) {
                for (int k = 0; k < p; k++) {
                    const int at = (i * m + j) * p + k;
                    samples[at] = response[at];
                }
            }
        }
    }
}
