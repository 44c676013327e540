/* On float: 4-D map, transposed access. */

void combine_density_0489(int ni, int nj, int nk, int nl, const float *restrict density,
                          const float *restrict pressure, float *restrict flux) {
    for (int i = 0; i < ni; i++) {
        for (int j = 0; j < nj; j++) {
            for (int k = 0; k < nl; k++) {
                for (int l = 0; l < nk; l++) {
                    const int at = ((i * nj + j) * nk + l) * nl + k;
                    flux[((i * nj + j) * nl + k) * nk + l] = density[at] * pressure[(i * nl + k) * nk + l];
                }
            }
        }
    }
}
