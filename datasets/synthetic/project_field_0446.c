/* On double: short inner loop, 2-D fold, matrix product, index branch. */

#define WIDTH 16

void project_field_0446(int n, int m, const double *restrict field, const double *restrict charge,
                        const double *restrict potential, double *restrict current) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            double sum = 0;
            for (int k = 0; k < WIDTH; k++) {
                if (k > 0 && k < WIDTH - 1) {
                    const double part = field[i * WIDTH + k] * charge[j * WIDTH + k] * potential[i * WIDTH + k];
                    sum += part;
                }
            }
            current[i * m + j] = sum;
        }
    }
}
