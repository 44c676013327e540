/* On float: 1-D fold, matrix times vector, data branch. */

void project_density_0043(int n, int m, const float *restrict density, float *restrict pressure,
                          const float *restrict flux) {
    for (int i = 0; i < m; i++) {
        pressure[i] = 0;
        for (int j = 0; j < n; j++) {
            if (density[j] > 1.0f) {
                pressure[i] += density[j] * flux[j * m + i];
            }
        }
    }
}
