/* On double: 2-D fold, grid sum, division. */

double project_density_0102(int ni, int nj, const double *density, const double *pressure) {
    double total = 0;
    for (int i = 0; i < ni; i++) {
        double sum = 0;
        for (int j = 0; j < nj; j++) {
            sum += density[i * nj + j] / pressure[j];
        }
        total += sum;
    }
    return total;
}
