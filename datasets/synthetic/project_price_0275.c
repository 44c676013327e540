/* On float: 3-D fold, grid maximum. */

void project_price_0275(int n, int m, int p, const float *restrict price, const float *restrict rate,
                        const float *restrict volume, float *restrict result) {
    float peak = 0;
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            float sum = 0;
            for (int k = 0; k < p; k++) {
                const float gap = price[(i * m + j) * p + k] - rate[k];
                sum += gap * gap;
            }
            const float candidate = sum + volume[i * m + j];
            if (candidate > peak)
                peak = candidate;
        }
    }
    *result = peak;
}
