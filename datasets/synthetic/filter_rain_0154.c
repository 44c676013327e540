/* On double: 3-D sliding window, grid maximum. */

double filter_rain_0154(int ni, int nj, int nk, int window, const double *rain) {
    double peak = 0;
    for (int i = 0; i < ni; i++) {
        for (int j = 0; j < nj - window + 1; j++) {
            for (int k = 0; k < nk - window + 1; k++) {
                double sum = 0;
                for (int dj = 0; dj < window; dj++) {
                    for (int dk = 0; dk < window; dk++) {
                        sum += rain[(i * nj + j + dj) * nk + k + dk];
                    }
                }
                if (sum > peak)
                    peak = sum;
            }
        }
    }
    return peak;
}
