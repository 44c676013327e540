/* On float: 2-D fill, triangular loop. */

void fill_rain_0518(int n, float *restrict rain) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j <= i; j++) {
            rain[i * n + j] = 0.5f + 0.01f * (float)((3 * j + i + 1) % 100);
        }
    }
}
