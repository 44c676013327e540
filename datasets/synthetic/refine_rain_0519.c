/* On double: 1-D latency chain. */

void refine_rain_0519(int n, int passes, const double *restrict rain, double *restrict soil) {
    for (int i = 0; i < n; i++) {
        const double this_rain = rain[i];
        double state = 1;
        for (int pass = 0; pass < passes; pass++) {
            state = 0.3 + 0.3 * (state * (state + 0.2) + 0.75 * this_rain);
        }
        soil[i] = state;
    }
}
