/* On double: 3-D stencil. */

void smooth_density_0425(int ni, int nj, int nk, const double *density, double *pressure) {
    for (int i = 3; i < ni - 3; i++) {
        for (int j = 3; j < nj - 3; j++) {
            for (int k = 3; k < nk - 3; k++) {
                const int at = (i * nj + j) * nk + k;
                const double part = density[((i - 3) * nj + j) * nk + k] + density[((i - 2) * nj + j) * nk + k];
                const double part2 = part + density[((i - 1) * nj + j) * nk + k] + density[(i * nj + j - 3) * nk + k];
                const double part3 = part2 + density[(i * nj + j - 2) * nk + k] + density[(i * nj + j - 1) * nk + k];
                const double part4 = part3 + density[(i * nj + j) * nk + k - 3] + density[(i * nj + j) * nk + k - 2];
                const double part5 = part4 + density[(i * nj + j) * nk + k - 1] + density[(i * nj + j) * nk + k + 1];
                const double part6 = part5 + density[(i * nj + j) * nk + k + 2] + density[(i * nj + j) * nk + k + 3];
                const double part7 = part6 + density[(i * nj + j + 1) * nk + k] + density[(i * nj + j + 2) * nk + k];
                const double part8 = part7 + density[(i * nj + j + 3) * nk + k] + density[((i + 1) * nj + j) * nk + k];
                const double part9 = part8 + density[((i + 2) * nj + j) * nk + k] + density[((i + 3) * nj + j) * nk + k];
                const double here = density[at];
                const double base = here + 0.01 * (part9 - 18.0 * here);
                const double t = 0.125 * base + 0.2;
                pressure[at] = 0.6 * (0.9 * base + 0.35) + 0.3 + t * (0.9 + t * 0.6);
            }
        }
    }
}
