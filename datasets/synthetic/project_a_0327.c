/* On float: 2-D fold, grid sum. */

void project_a_0327(int ni, int nj, float alpha, const float *a, const float *b, const float *c,
                    double *result) {
    double total = 0;
    for (int i = 0; i < ni; i++) {
        float sum = 0;
        for (int j = 0; j < nj; j++) {
            sum += a[i * nj + j] * b[i * nj + j];
        }
        total += alpha * (sum + c[i]);
    }
    *result = total;
}
