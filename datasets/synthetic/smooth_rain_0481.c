/* On float: 2-D stencil, grid sum. */

void smooth_rain_0481(int n, const float *restrict rain, double *restrict result) {
    double total = 0;
    for (int i = 1; i < n - 1; i++) {
        for (int j = 1; j < n - 1; j++) {
            const float part = rain[(i - 1) * n + j - 1] + rain[(i - 1) * n + j] + rain[(i - 1) * n + j + 1];
            const float part2 = part + rain[i * n + j - 1] + rain[i * n + j + 1] + rain[(i + 1) * n + j - 1];
            const float part3 = part2 + rain[(i + 1) * n + j] + rain[(i + 1) * n + j + 1];
            const float here = rain[i * n + j];
            total += here + 0.1f * (part3 - 8.0f * here);
        }
    }
    *result = total;
}
