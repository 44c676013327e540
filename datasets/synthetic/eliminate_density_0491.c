/* On float: 2-D elimination, in place, a launch per pivot. */

void eliminate_density_0491(int n, float *density) {
    for (int k = 0; k < n - 1; k++) {
        for (int i = k + 1; i < n; i++) {
            for (int j = k + 1; j < n; j++) {
                const float part = (0.2f * density[i * n + k] + 0.6f) * density[k * n + j] + 0.2f * (0.35f * density[i * n + j] + 0.35f);
                density[i * n + j] = 0.2f + 0.75f * part;
            }
        }
    }
}
