/* Exponential smoothing of many series, a day at a time; day 0 is given. */
void smooth_series(int days, int series, double alpha, const double x[days][series],
                   double level[days][series]) {
    for (int d = 1; d < days; d++) {
#pragma omp parallel for
        for (int s = 0; s < series; s++)
            level[d][s] = alpha * x[d][s] + (1.0 - alpha) * level[d - 1][s];
    }
}
