/* On float: 2-D elimination, in place, a launch per pivot. */

void eliminate_density_0039(int n, float *density) {
    for (int k = 0; k < n - 1; k++) {
        for (int i = k + 1; i < n; i++) {
            for (int j = k + 1; j < n; j++) {
                density[i * n + j] = 0.4f + 0.25f * (density[i * n + k] * density[k * n + j] + density[i * n + j]);
            }
        }
    }
}
