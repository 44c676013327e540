/* On double: 1-D stencil, clamped edges, upsampling. */

void smooth_rain_0139(int n, const double *rain, const double *soil, const double *runoff, double *slope) {
    for (int i = 0; i < n; i++) {
        const int i_before = i > 0 ? i - 1 : i;
        const int i_after = i < n - 1 ? i + 1 : i;
        const double part = (rain[i_before] + rain[i_after] + rain[i]) * (1.0 / 3) + 0.5 * soil[i / 2];
        slope[i] = part + runoff[i / 2];
    }
}
