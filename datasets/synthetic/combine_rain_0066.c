/* On float: 2-D map, grid sum, transposed access. */

double combine_rain_0066(int n, const float *rain, const float *soil) {
    double total = 0;
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            const int at = j * n + i;
            total += rain[at] - 0.2f * soil[j];
        }
    }
    return total;
}
