/* On double: 1-D sliding window, inner maximum. */

#define TAPS 5

void filter_rain_0259(int n, const double *restrict rain, double *restrict soil) {
    for (int i = 0; i < n - TAPS + 1; i++) {
        double best = 0;
        for (int di = 0; di < TAPS; di++) {
            const double candidate = rain[i + di];
            if (candidate > best)
                best = candidate;
        }
        soil[i] = best;
    }
}
