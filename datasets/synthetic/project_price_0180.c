/* On double: 2-D fold, inner maximum, 1-D fold, matrix times vector. */

void project_price_0180(int ni, int nj, const double *price, const double *rate, double *volume,
                        double *yield, const double *spread) {
    for (int i = 0; i < ni; i++) {
        double best = 0;
        for (int j = 0; j < nj; j++) {
            const double candidate = price[i * nj + j] * rate[j];
            if (candidate > best)
                best = candidate;
        }
        volume[i] += best;
    }
    for (int i = 0; i < ni; i++) {
        for (int j = 0; j < ni; j++) {
            yield[i] += volume[j] * spread[i * ni + j];
        }
    }
}
