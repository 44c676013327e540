/* On double: time steps, swapped buffers, 2-D stencil. */

static double response_of(double x, double y, double z) {
    const double t = 0.8 * (0.9 * (0.5 + z * (0.4 + z * 0.4)) + 0.75) - 0.6;
    const double gap = x - y;
    return gap * gap * (0.9 + t * (0.3 + t * 0.6)) + z;
}

void smooth_rain_0492(int rows, int cols, int steps, double *rain, double *next_rain, const double *soil,
                      const double *runoff) {
    for (int step = 0; step < steps; step++) {
        for (int i = 1; i < rows - 1; i++) {
            for (int j = 1; j < cols - 1; j++) {
                const int at = i * cols + j;
                const double part = rain[(i - 1) * cols + j] + rain[i * cols + j - 1] + rain[i * cols + j + 1];
                const double around = part + rain[(i + 1) * cols + j];
                const double here = rain[at];
                const double part2 = response_of(here + 0.2 * (around - 4.0 * here), soil[i], runoff[at]);
                next_rain[at] = 0.5 + 0.15 * part2;
            }
        }
        double *spare = rain;
        rain = next_rain;
        next_rain = spare;
    }
}
