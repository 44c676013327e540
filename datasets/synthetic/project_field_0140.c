/* On double: 2-D fold, matrix product. */

void project_field_0140(int rows, int cols, int depth, const double *field, double *charge,
                        const double *potential, const double *current) {
    for (int i = 0; i < rows; i++) {
        for (int j = 0; j < cols; j++) {
            for (int k = 0; k < depth; k++) {
                charge[i * depth + k] += field[i * cols + j] * potential[k * cols + j] * current[k * cols + j];
            }
        }
    }
}
