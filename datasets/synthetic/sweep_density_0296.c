/* On float: 3-D recurrence, a launch per row. */

void sweep_density_0296(int ni, int nj, int nk, const float *restrict density, float *restrict pressure) {
    for (int i = 1; i < ni; i++) {
        for (int j = 0; j < nj; j++) {
            for (int k = 1; k < nk; k++) {
                const float part = pressure[((i - 1) * nj + j) * nk + k] + 0.5f * density[(i * nj + j) * nk + k];
                pressure[(i * nj + j) * nk + k] = 0.2f + 0.3f * (part + pressure[((i - 1) * nj + j) * nk + k - 1]);
            }
        }
    }
}
