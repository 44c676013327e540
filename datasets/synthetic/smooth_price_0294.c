/* On double: 3-D stencil, 3-D map, grid maximum, 3-D row normalisation, in place, division. */

void smooth_price_0294(int ni, int nj, int nk, double alpha, const double *price, double *rate) {
    for (int i = 2; i < ni - 2; i++) {
        for (int j = 2; j < nj - 2; j++) {
            for (int k = 2; k < nk - 2; k++) {
                const int at = (i * nj + j) * nk + k;
                const double part = price[((i - 2) * nj + j) * nk + k] + 2.0 * price[((i - 1) * nj + j) * nk + k];
                const double part2 = part + price[(i * nj + j - 2) * nk + k] + 2.0 * price[(i * nj + j - 1) * nk + k];
                const double part3 = part2 + price[(i * nj + j) * nk + k - 2] + 2.0 * price[(i * nj + j) * nk + k - 1];
                const double part4 = part3 + 2.0 * price[(i * nj + j) * nk + k + 1] + price[(i * nj + j) * nk + k + 2];
                const double part5 = part4 + 2.0 * price[(i * nj + j + 1) * nk + k] + price[(i * nj + j + 2) * nk + k];
                const double part6 = part5 + 2.0 * price[((i + 1) * nj + j) * nk + k] + price[((i + 2) * nj + j) * nk + k];
                const double here = price[at];
                rate[at] = alpha * (here + 0.01 * (part6 - 18.0 * here));
            }
        }
    }
    double peak = 0;
    for (int i = 0; i < ni; i++) {
        for (int j = 0; j < nj; j++) {
            for (int k = 0; k < nk; k++) {
                const int at = (i * nj + j) * nk + k;
                const double candidate = rate[at];
                if (candidate > peak)
                    peak = candidate;
            }
        }
    }
    for (int i = 0; i < ni; i++) {
        for (int j = 0; j < nj; j++) {
            double sum = 0;
            for (int k = 0; k < nk; k++) {
                sum += rate[(i * nj + j) * nk + k];
            }
            const double mean = sum / nk;
            for (int k = 0; k < nk; k++) {
                rate[(i * nj + j) * nk + k] = 0.5 + 0.1 * (rate[(i * nj + j) * nk + k] + peak) / (1.0 + mean);
            }
        }
    }
}
