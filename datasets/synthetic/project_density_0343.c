/* On double: 2-D fold, index branch. */

void project_density_0343(int rows, int cols, const double *density, double *pressure) {
    for (int i = 0; i < rows; i++) {
        double sum = 0;
        for (int j = 0; j < cols; j++) {
            if (j > 0 && j < cols - 1) {
                sum += density[i * cols + j];
            }
        }
        pressure[i] = sum;
    }
}
