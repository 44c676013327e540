/* On float: time steps, 3-D stencil. */
#include <stdint.h>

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

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void smooth_price_0442_setup(int n, int steps, float *price, float *rate) {
    (void)steps;
    for (int i = 0; i < n * n * n; i++)
        price[i] = 0.5 + scramble(i, 10) / 4294967296.0;
    for (int i = 0; i < n * n * n; i++)
        rate[i] = 0.5 + scramble(i, 11) / 4294967296.0;
}
