/* On double: short outer loop, 3-D map. */

void combine_rain_0401(int channels, int n, const double *rain, double *soil) {
    for (int i = 0; i < channels; i++) {
        for (int j = 0; j < n; j++) {
            for (int k = 0; k < n; k++) {
                const int at = (i * n + j) * n + k;
                soil[at] = rain[at];
            }
        }
    }
}
