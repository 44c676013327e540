/* On double: short inner loop, 2-D fold. */

void project_density_0500(int n, int width, const double *density, double *pressure, const double *flux) {
    for (int i = 0; i < width; i++) {
        for (int j = 0; j < n; j++) {
            pressure[j] += density[j * width + i] * flux[i];
        }
    }
}
