/* On double: time steps, 2-D fold, matrix product. */

void project_a_0396(int ni, int nj, int steps, double *a, const double *b, double *c, double *d) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < ni; i++) {
            for (int j = 0; j < nj; j++) {
                double sum = 0;
                for (int k = 0; k < nj; k++) {
                    sum += a[i * nj + k] + 0.2 * b[k * nj + j];
                }
                c[i * nj + j] = 0.5 + 0.5 * sum / nj;
            }
        }
        for (int i = 0; i < ni; i++) {
            for (int j = 0; j < nj; j++) {
                double sum = 0;
                for (int k = 0; k < nj; k++) {
                    sum += c[i * nj + k] * b[k * nj + j];
                }
                d[i * nj + j] = 0.5 + 0.4 * sum / nj;
            }
        }
        for (int i = 0; i < ni; i++) {
            for (int j = 0; j < nj; j++) {
                double sum = 0;
                for (int k = 0; k < nj; k++) {
                    sum += d[i * nj + k] * b[k * nj + j];
                }
                a[i * nj + j] = 0.5 + 0.4 * sum / nj;
            }
        }
    }
}
