/* On float: 2-D fold, grid sum, matrix product. */

double project_field_0176(int n, int m, const float *restrict field, const float *restrict charge) {
    double total = 0;
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            float sum = 0;
            for (int k = 0; k < n; k++) {
                const float t = field[i * n + k];
                sum += t * (t + 0.35f) * charge[k * m + j];
            }
            total += sum;
        }
    }
    return total;
}
