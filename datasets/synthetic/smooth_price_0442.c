/* On float: time steps, 3-D stencil. */

void smooth_price_0442(int n, int steps, float *restrict price, float *restrict rate) {
    for (int step = 0; step < steps; step++) {
        for (int i = 2; i < n; i++) {
            for (int j = 2; j < n; j++) {
                for (int k = 2; k < n; k++) {
                    const int at = (i * n + j) * n + k;
                    const float part = price[((i - 2) * n + j) * n + k] + price[((i - 1) * n + j) * n + k];
                    const float part2 = part + price[(i * n + j - 2) * n + k] + price[(i * n + j - 1) * n + k];
                    const float part3 = part2 + price[(i * n + j) * n + k - 2] + price[(i * n + j) * n + k - 1];
                    const float here = price[at];
                    rate[at] = here + 0.1f * (part3 - 6.0f * here);
                }
            }
        }
        for (int i = 1; i < n - 1; i++) {
            for (int j = 1; j < n - 1; j++) {
                for (int k = 1; k < n - 1; k++) {
                    const int at = (i * n + j) * n + k;
                    const float part = rate[((i - 1) * n + j) * n + k] + rate[(i * n + j - 1) * n + k];
                    const float part2 = part + rate[(i * n + j) * n + k - 1] + rate[(i * n + j) * n + k + 1];
                    const float part3 = part2 + rate[(i * n + j + 1) * n + k] + rate[((i + 1) * n + j) * n + k];
                    price[at] = 0.9f * price[at] + 0.1f * (part3 + rate[at]) / 7.0f;
                }
            }
        }
    }
}
