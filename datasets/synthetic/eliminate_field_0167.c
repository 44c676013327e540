/* On double: 2-D elimination, in place, a launch per pivot. */

void eliminate_field_0167(int n, double *restrict field) {
    for (int k = 0; k < n - 1; k++) {
        for (int i = k + 1; i < n; i++) {
            for (int j = k + 1; j < i + 1; j++) {
                field[i * n + j] = 0.5 + 0.1 * field[i * n + k] * field[j * n + k] * field[i * n + j];
            }
        }
    }
}
