/* On float: time steps, 2-D stencil, libm, much arithmetic, 2-D map, transposed access, square root. */
#include <math.h>

void smooth_price_0251(int n, int m, int steps, float *restrict price, float *restrict rate,
                       const float *restrict volume, const float *restrict yield,
                       const float *restrict spread, const float *restrict exposure, float *restrict payoff,
                       float *restrict margin) {
    for (int step = 0; step < steps; step++) {
        for (int i = 1; i < n - 1; i++) {
            for (int j = 1; j < m - 1; j++) {
                const int at = i * m + j;
                const float part = price[(i - 1) * m + j] + price[i * m + j - 1] + price[i * m + j + 1];
                const float around = part + price[(i + 1) * m + j];
                const float here = price[at];
                const float t = here + 0.2f * (around - 4.0f * here);
                const float part2 = 0.25f * (0.3f + t * (0.4f + t * (0.4f + t * 0.2f))) + 0.75f;
                const float base = 0.35f + part2 * (0.125f + part2 * 0.125f);
                const float t2 = 0.75f * base + 0.4f;
                const float base2 = 0.9f * base + 0.4f;
                const float t3 = 0.5f + t2 * (0.75f + t2 * (0.125f + t2 * 0.35f));
                const float part3 = (0.4f + t3 * (0.125f + t3 * 0.25f)) * (0.3f * base2 + 0.125f);
                rate[at] = 0.4f + 0.6f * (float)tanh(part3 * base2);
            }
        }
        for (int i = 0; i < m; i++) {
            for (int j = 0; j < n; j++) {
                const int at = j * m + i;
                const float this_rate = rate[at];
                const float this_volume = volume[j];
                const float this_yield = yield[i];
                const float this_spread = spread[at];
                const float this_exposure = exposure[i];
                const float part = (float)sqrt(this_rate + this_volume + 0.2f * this_yield - 0.2f * this_spread);
                price[at] = 0.75f * price[at] + 0.25f * (0.4f + 0.3f * part / this_exposure);
                payoff[at] = 0.4f + 0.4f * this_volume * this_yield;
                margin[at] = 0.1f + 0.4f * (this_yield + this_spread);
            }
        }
    }
}
