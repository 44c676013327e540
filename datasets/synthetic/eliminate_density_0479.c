/* On float: 1-D elimination, in place, a launch per pivot. */

void eliminate_density_0479(int n, float *restrict density, const float *restrict pressure) {
    for (int k = 0; k < n - 1; k++) {
        for (int i = k + 1; i < n; i++) {
            const float t = density[i];
            const float part = pressure[i * n + k] * density[k] + 0.2f * (0.25f + t * (0.4f + t * 0.2f));
            density[i] = 0.4f + 0.4f * part;
        }
    }
}
