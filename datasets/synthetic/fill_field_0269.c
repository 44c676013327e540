/* On float: 2-D fill. */

void fill_field_0269(int rows, int cols, float *field) {
    for (int i = 0; i < rows; i++) {
        for (int j = 0; j < cols; j++) {
            field[i * cols + j] = 0.0f;
        }
    }
}
