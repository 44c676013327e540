/* On float: 2-D elimination, in place, a launch per pivot. */

void eliminate_samples_0432(int n, float *restrict samples) {
    for (int k = 0; k < n - 1; k++) {
        for (int i = k + 1; i < n; i++) {
            samples[i * n + k] = 0.5f + 0.1f * samples[i * n + k] / samples[k * n + k];
        }
        for (int i = k + 1; i < n; i++) {
            for (int j = k + 1; j < n; j++) {
                samples[i * n + j] = 0.5f + 0.1f * samples[i * n + k] * samples[k * n + j] * samples[i * n + j];
            }
        }
    }
}
