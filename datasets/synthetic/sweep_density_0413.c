/* On double: 2-D recurrence, a launch per row, transposed access. */

void sweep_density_0413(int rows, int cols, const double *density, double *pressure, const double *flux) {
    for (int i = 1; i < rows; i++) {
        for (int j = 0; j < cols; j++) {
            const double part = pressure[(i - 1) * cols + j] - 0.2 * density[i * cols + j];
            pressure[i * cols + j] = 0.4 + 0.6 * (part + 0.25 * flux[j * rows + i]);
        }
    }
}
