/* On float: 3-D fold, data branch, 3-D map, transposed access. */

void project_density_0307(int n, const float *density, const float *pressure, const float *flux,
                          float *energy, float *velocity) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            float sum = 0;
            for (int k = 0; k < n; k++) {
                sum += density[(i * n + j) * n + k];
            }
            float value;
            if (flux[i * n + j] > 1.4f) {
                const float base = pressure[i * n + j];
                const float t = 0.6f * base + 0.25f;
                const float part = 0.25f + t * (0.2f + t * (0.75f + t * (0.35f + t * 0.4f)));
                value = sum + part + 0.9f * base;
            } else {
                value = sum;
            }
            energy[i * n + j] = 0.5f * energy[i * n + j] + 0.5f * value;
        }
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            for (int k = 0; k < n; k++) {
                const int at = (i * n + k) * n + j;
                velocity[(i * n + j) * n + k] = 0.5f * velocity[(i * n + j) * n + k] + 0.5f * density[at];
            }
        }
    }
}
