/* On double: time steps, 3-D stencil, clamped edges. */

void smooth_rain_0514(int ni, int nj, int nk, int steps, double *rain, double *soil) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < ni; i++) {
            for (int j = 0; j < nj; j++) {
                for (int k = 0; k < nk; k++) {
                    const int i_before = i > 0 ? i - 1 : i;
                    const int i_after = i < ni - 1 ? i + 1 : i;
                    const int j_before = j > 0 ? j - 1 : j;
                    const int j_after = j < nj - 1 ? j + 1 : j;
                    const int k_before = k > 0 ? k - 1 : k;
                    const int k_after = k < nk - 1 ? k + 1 : k;
                    const int at = (i * nj + j) * nk + k;
                    const double part = rain[(i_before * nj + j) * nk + k] + rain[(i * nj + j_before) * nk + k];
                    const double part2 = part + rain[(i * nj + j) * nk + k_before] + rain[(i * nj + j) * nk + k_after];
                    const double part3 = part2 + rain[(i * nj + j_after) * nk + k] + rain[(i_after * nj + j) * nk + k];
                    soil[at] = (part3 + rain[at]) * (1.0 / 7);
                }
            }
        }
        for (int i = 1; i < ni - 1; i++) {
            for (int j = 1; j < nj - 1; j++) {
                for (int k = 1; k < nk - 1; k++) {
                    const int at = (i * nj + j) * nk + k;
                    const double part = soil[((i - 1) * nj + j - 1) * nk + k - 1] + 2.0 * soil[((i - 1) * nj + j - 1) * nk + k];
                    const double part2 = part + soil[((i - 1) * nj + j - 1) * nk + k + 1] + 2.0 * soil[((i - 1) * nj + j) * nk + k - 1];
                    const double part3 = part2 + 3.0 * soil[((i - 1) * nj + j) * nk + k] + 2.0 * soil[((i - 1) * nj + j) * nk + k + 1];
                    const double part4 = part3 + soil[((i - 1) * nj + j + 1) * nk + k - 1] + 2.0 * soil[((i - 1) * nj + j + 1) * nk + k];
                    const double part5 = part4 + soil[((i - 1) * nj + j + 1) * nk + k + 1] + 2.0 * soil[(i * nj + j - 1) * nk + k - 1];
                    const double part6 = part5 + 3.0 * soil[(i * nj + j - 1) * nk + k] + 2.0 * soil[(i * nj + j - 1) * nk + k + 1];
                    const double part7 = part6 + 3.0 * soil[(i * nj + j) * nk + k - 1] + 3.0 * soil[(i * nj + j) * nk + k + 1];
                    const double part8 = part7 + 2.0 * soil[(i * nj + j + 1) * nk + k - 1] + 3.0 * soil[(i * nj + j + 1) * nk + k];
                    const double part9 = part8 + 2.0 * soil[(i * nj + j + 1) * nk + k + 1] + soil[((i + 1) * nj + j - 1) * nk + k - 1];
                    const double part10 = part9 + 2.0 * soil[((i + 1) * nj + j - 1) * nk + k] + soil[((i + 1) * nj + j - 1) * nk + k + 1];
                    const double part11 = part10 + 2.0 * soil[((i + 1) * nj + j) * nk + k - 1] + 3.0 * soil[((i + 1) * nj + j) * nk + k];
                    const double part12 = part11 + 2.0 * soil[((i + 1) * nj + j) * nk + k + 1] + soil[((i + 1) * nj + j + 1) * nk + k - 1];
                    const double part13 = part12 + 2.0 * soil[((i + 1) * nj + j + 1) * nk + k] + soil[((i + 1) * nj + j + 1) * nk + k + 1];
                    const double here = soil[at];
                    rain[at] = here + 0.01 * (part13 - 50.0 * here);
                }
            }
        }
    }
}
