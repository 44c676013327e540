/* On float: 2-D map, triangular loop, transposed access. */

void combine_rain_0316(int n, const float *restrict rain, const float *restrict soil,
                       float *restrict runoff) {
    for (int i = 0; i < n; i++) {
        for (int j = i; j < n; j++) {
            runoff[j * n + i] = rain[j * n + i] + 0.9f * soil[i * n + j];
        }
    }
}
