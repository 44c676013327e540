/* On double: 2-D fold, triangular loop, matrix product, index branch. */

void project_field_0466(int ni, int nj, const double *field, double *charge, const double *potential) {
    for (int i = 0; i < nj; i++) {
        for (int j = 0; j < ni; j++) {
            charge[i * ni + j] = 0;
        }
        for (int j = 0; j < ni; j++) {
            for (int k = 0; k <= j; k++) {
                if (j < ni / 2) {
                    charge[i * ni + k] += field[j * nj + i] * potential[k * ni + j];
                }
            }
        }
    }
}
