/* On double: 2-D fold, grid sum, matrix product. */

double project_field_0187(int ni, int nj, int nk, const double *restrict field,
                          const double *restrict charge) {
    double total = 0;
    for (int i = 0; i < ni; i++) {
        for (int j = 0; j < nk; j++) {
            double sum = 0;
            for (int k = 0; k < nj; k++) {
                sum += field[i * nj + k] * charge[j * nj + k];
            }
            total += sum;
        }
    }
    return total;
}
