/* Applies one square matrix along the last axis of a three-dimensional array. */
void tensor_contract(int batch, int n, int m, const double in[batch][n][m], const double basis[m][m],
                     double out[batch][n][m]) {
#pragma omp parallel for
    for (int b = 0; b < batch; b++) {
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < m; j++) {
                double sum = 0.0;
                for (int k = 0; k < m; k++)
                    sum += in[b][i][k] * basis[k][j];
                out[b][i][j] = sum;
            }
        }
    }
}
