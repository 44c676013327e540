/* On double: time steps, 2-D stencil, grid sum. */

void smooth_field_0395(int rows, int cols, int steps, double *field, double *charge, double *potential) {
    for (int step = 0; step < steps; step++) {
        for (int i = 1; i < rows - 1; i++) {
            for (int j = 1; j < cols - 1; j++) {
                const int at = i * cols + j;
                const double part = field[(i - 1) * cols + j] + field[i * cols + j - 1] + field[i * cols + j + 1];
                const double around = part + field[(i + 1) * cols + j];
                const double here = field[at];
                charge[at] = here + 0.2 * (around - 4.0 * here);
            }
        }
        double total = 0;
        for (int i = 1; i < rows - 1; i++) {
            for (int j = 1; j < cols - 1; j++) {
                const double part = charge[(i - 1) * cols + j - 1] + charge[(i - 1) * cols + j];
                const double part2 = part + charge[(i - 1) * cols + j + 1] + charge[i * cols + j - 1];
                const double part3 = part2 + charge[i * cols + j + 1] + charge[(i + 1) * cols + j - 1];
                const double part4 = part3 + charge[(i + 1) * cols + j] + charge[(i + 1) * cols + j + 1];
                const double here = charge[i * cols + j];
                total += here + 0.1 * (part4 - 8.0 * here);
            }
        }
        const double overall = total / ((double)rows * cols);
        for (int i = 2; i < rows - 2; i++) {
            for (int j = 2; j < cols - 2; j++) {
                const double part = charge[(i - 2) * cols + j] + 2.0 * charge[(i - 1) * cols + j];
                const double part2 = part + charge[i * cols + j - 2] + 2.0 * charge[i * cols + j - 1];
                const double part3 = part2 + 2.0 * charge[i * cols + j + 1] + charge[i * cols + j + 2];
                const double part4 = part3 + 2.0 * charge[(i + 1) * cols + j] + charge[(i + 2) * cols + j];
                potential[i * cols + j] = 0.5 + 0.3 * (part4 + charge[i * cols + j]) * (1.0 / 13) * overall;
            }
        }
        for (int i = 2; i < rows - 2; i++) {
            for (int j = 2; j < cols - 2; j++) {
                const double part = potential[(i - 2) * cols + j] + potential[(i - 1) * cols + j];
                const double part2 = part + potential[i * cols + j - 2] + potential[i * cols + j - 1];
                const double part3 = part2 + potential[i * cols + j + 1] + potential[i * cols + j + 2];
                const double part4 = part3 + potential[(i + 1) * cols + j] + potential[(i + 2) * cols + j];
                field[i * cols + j] = 0.95 * field[i * cols + j] + 0.05 * (part4 + potential[i * cols + j]) / 9.0;
            }
        }
    }
}
