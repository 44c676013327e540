/* On float: short outer loop, 4-D fold. */

void project_density_0408(int channels, int n, const float *restrict density, float *restrict pressure,
                          const float *restrict flux) {
    for (int i = 0; i < channels; i++) {
        for (int j = 0; j < n; j++) {
            for (int k = 0; k < n; k++) {
                pressure[(i * n + j) * n + k] = 0;
                for (int l = 0; l < n; l++) {
                    const float t = flux[l];
                    const float part = density[((i * n + j) * n + k) * n + l] * (0.6f + t * (0.4f + t * (0.3f + t * (0.25f + t * 0.9f))));
                    pressure[(i * n + j) * n + k] += part;
                }
            }
        }
    }
}
