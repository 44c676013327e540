/* On double: 1-D map, in place. */

void combine_rain_0330(int n, double *rain) {
    for (int i = 0; i < n; i++) {
        const double t = rain[i];
        rain[i] = 0.4 + 0.3 * (0.3 + t * (0.35 + t * (0.35 + t * 0.25)));
    }
}
