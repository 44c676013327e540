/* On double: 1-D map. */

void combine_rain_0153(int n, const double *restrict rain, const double *restrict soil,
                       double *restrict runoff) {
    for (int i = 0; i < n; i++) {
        runoff[i] = rain[i] + soil[i];
    }
}
