/* On double: 2-D fold. */

void project_field_0203(int rows, int cols, const double *field, const double *charge, double *potential) {
    for (int i = 0; i < rows; i++) {
        double sum = 0;
        for (int j = 0; j < cols; j++) {
            sum += field[i * cols + j] * charge[i * cols + j];
        }
        potential[i] = sum;
    }
}
