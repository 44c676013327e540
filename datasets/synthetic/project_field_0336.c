/* On float: 2-D fold, triangular loop, matrix product. */

void project_field_0336(int n, int m, const float *restrict field, float *restrict charge) {
    for (int i = 0; i < n; i++) {
        for (int j = i; j < n; j++) {
            for (int k = 0; k < m; k++) {
                charge[i * n + j] += field[i * m + k] * field[j * m + k];
            }
        }
    }
}
