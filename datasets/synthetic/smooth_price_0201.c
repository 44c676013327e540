/* On double: 2-D stencil, grid sum. */
#include <stdint.h>

void smooth_price_0201(int n, const double *restrict price, const double *restrict rate,
                       double *restrict result) {
    double total = 0;
    for (int i = 2; i < n - 2; i++) {
        for (int j = 2; j < n - 2; j++) {
            const int at = i * n + j;
            const double part = price[(i - 2) * n + j] + price[(i - 1) * n + j] + price[i * n + j - 2];
            const double part2 = part + price[i * n + j - 1] + price[i * n + j + 1] + price[i * n + j + 2];
            const double part3 = (part2 + price[(i + 1) * n + j] + price[(i + 2) * n + j] + price[at]) / 9.0;
            total += part3 * rate[at];
        }
    }
    *result = total;
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void smooth_price_0201_setup(int n, double *price, double *rate, double *result) {
    (void)result;
    for (int i = 0; i < n * n; i++)
        price[i] = 0.5 + scramble(i, 10) / 4294967296.0;
    for (int i = 0; i < n * n; i++)
        rate[i] = 0.5 + scramble(i, 11) / 4294967296.0;
}
