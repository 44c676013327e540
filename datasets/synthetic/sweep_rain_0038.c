/* On double: 2-D recurrence. */

static double shape(double x, double y) {
    const double part = 0.25 + x * (0.25 + x * (0.5 + x * 0.9)) + 0.9 * (0.25 + y * (0.25 + y * 0.2));
    return part;
}

void sweep_rain_0038(int n, const double *restrict rain, const double *restrict soil,
                     double *restrict runoff, double *restrict slope) {
    for (int i = 0; i < n; i++) {
        double state = 1;
        for (int j = 0; j < n; j++) {
            state = 0.75 * state + 0.25 * (0.4 + 0.4 * rain[j * n + i] * soil[j]);
            runoff[j * n + i] = state;
        }
    }
    for (int i = 0; i < n; i++) {
        double state = 1;
        for (int j = 0; j < n; j++) {
            state = 0.5 + 0.1 * shape(state, runoff[j * n + i]);
            slope[j * n + i] = state;
        }
    }
}
