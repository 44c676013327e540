/* On double: 2-D sliding window, inner maximum. */

#define WINDOW 3

static double shape(double x) {
    const double t = 0.4 + 0.2 * (0.5 + x * (0.25 + x * (0.3 + x * (0.5 + x * 0.3))));
    const double t2 = 0.2 + t * (0.35 + t * 0.2);
    return 0.2 + t2 * (0.4 + t2 * 0.6) + 0.3 * 0.125 * x;
}

void filter_price_0344(int n, const double *restrict price, const double *restrict rate,
                       double *restrict volume) {
    for (int i = 0; i < n - WINDOW + 1; i++) {
        for (int j = 0; j < n - WINDOW + 1; j++) {
            double best = 0;
            for (int di = 0; di < WINDOW; di++) {
                for (int dj = 0; dj < WINDOW; dj++) {
                    const double candidate = shape(price[(i + di) * n + j + dj]);
                    if (candidate > best)
                        best = candidate;
                }
            }
            volume[i * n + j] = best - 0.2 * rate[i * n + j];
        }
    }
}
