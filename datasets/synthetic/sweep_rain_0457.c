/* On double: short outer loop, time steps, swapped buffers, 2-D recurrence, data branch. */

void sweep_rain_0457(int channels, int n, int steps, double *rain, double *next_rain, const double *soil) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < channels; i++) {
            for (int j = 1; j < n; j++) {
                double value;
                if (soil[i * n + j] > 1.25) {
                    const double t = rain[i * n + j];
                    value = 0.5 + t * (0.35 + t * 0.3);
                } else {
                    value = 0.25 * rain[i * n + j] + 0.4;
                }
                next_rain[i * n + j] = 0.9 * next_rain[i * n + j - 1] + 0.1 * (0.2 + 0.75 * value);
            }
        }
        double *spare = rain;
        rain = next_rain;
        next_rain = spare;
    }
}
