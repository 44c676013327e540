/* On double: 2-D elimination, in place, a launch per pivot. */

void eliminate_field_0185(int n, double *field) {
    for (int k = 0; k < n - 1; k++) {
        for (int i = k + 1; i < n; i++) {
            field[i * n + k] = 0.5 + 0.1 * field[i * n + k] / field[k * n + k];
        }
        for (int i = k + 1; i < n; i++) {
            for (int j = k + 1; j < n; j++) {
                field[i * n + j] = 0.5 + 0.1 * field[i * n + k] * field[k * n + j] * field[i * n + j];
            }
        }
    }
}
