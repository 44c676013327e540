/* On float: short inner loop, 3-D map, grid maximum, much arithmetic. */

void combine_price_0182(int n, int width, float alpha, const float *restrict price,
                        const float *restrict rate, const float *restrict volume,
                        const float *restrict yield, const float *restrict spread, float *restrict result) {
    float peak = 0;
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            for (int k = 0; k < width; k++) {
                const int at = (i * n + j) * width + k;
                const float t = yield[at];
                const float t2 = rate[at];
                const float t3 = spread[at];
                const float part = 0.75f * (0.6f * price[at] + 0.5f) + 0.4f + 0.4f * t2 * t2;
                const float part2 = part * 0.35f * (0.35f * volume[k] + 0.25f) + 0.75f + t * (0.35f + t * (0.75f + t * 0.6f));
                const float candidate = alpha * (part2 - 0.2f * t3 * t3);
                if (candidate > peak)
                    peak = candidate;
            }
        }
    }
    *result = peak;
}
