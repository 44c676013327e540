/* On float: time steps, 3-D stencil, clamped edges. */

void smooth_price_0453(int n, int steps, float *price, float *rate) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < n; j++) {
                for (int k = 0; k < n; k++) {
                    const int i_before = i > 0 ? i - 1 : i;
                    const int i_after = i < n - 1 ? i + 1 : i;
                    const int j_before = j > 0 ? j - 1 : j;
                    const int j_after = j < n - 1 ? j + 1 : j;
                    const int k_before = k > 0 ? k - 1 : k;
                    const int k_after = k < n - 1 ? k + 1 : k;
                    const int at = (i * n + j) * n + k;
                    const float part = price[(i_before * n + j) * n + k] + price[(i * n + j_before) * n + k];
                    const float part2 = part + price[(i * n + j) * n + k_before] + price[(i * n + j) * n + k_after];
                    const float part3 = part2 + price[(i * n + j_after) * n + k] + price[(i_after * n + j) * n + k];
                    rate[at] = (part3 + price[at]) / 7.0f;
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
                    price[at] = 0.8f * price[at] + 0.2f * (part3 + rate[at]) * (1.0f / 7);
                }
            }
        }
    }
}
