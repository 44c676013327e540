/* On float: short outer loop, 3-D fold. */

void project_density_0498(int channels, int n, int m, const float *density, float *pressure) {
    for (int i = 0; i < channels; i++) {
        for (int j = 0; j < n; j++) {
            pressure[i * n + j] = 0;
        }
        for (int j = 0; j < m; j++) {
            for (int k = 0; k < n; k++) {
                pressure[i * n + k] += density[(i * n + k) * m + j];
            }
        }
    }
}
