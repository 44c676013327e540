/* On float: interleaved data, 1-D fold, matrix times vector, square root, much arithmetic, 1-D map. */
#include <math.h>
#include <stdint.h>

double project_price_0347(int n, int m, int p, const float *price, const float *rate, float *volume,
                          const float *yield, const float *spread, const float *exposure,
                          const float *payoff, float *margin, const float *hedge) {
    for (int i = 0; i < m; i++) {
        float sum = 0;
        for (int j = 0; j < n; j++) {
            const float t = price[6 * j + 5];
            const float part = 0.25f + t * (0.125f + t * (0.75f + t * (0.4f + t * 0.25f)));
            const float t2 = 0.125f * part;
            const float part2 = sqrtf(price[6 * j]) * price[6 * j + 1] * price[6 * j + 2];
            const float part3 = part2 + 0.6f * (0.3f * price[6 * j + 3] + 0.75f) + 0.25f + 0.3f * 0.5f * price[6 * j + 4];
            sum += part3 + t2 * (t2 + 0.25f) - 0.2f * rate[i * n + j];
        }
        volume[i] = sum / n;
    }
    double total = 0;
    for (int i = 0; i < m; i++) {
        if (spread[i] > 1.25f) {
            total += volume[i] + yield[i];
        }
    }
    const float overall = total / m;
    for (int i = 0; i < m; i++) {
        float sum = 0;
        for (int j = 0; j <= i; j++) {
            const float t = payoff[i * m + j];
            const float part = volume[j] * exposure[i * m + j] + 0.6f * (0.6f + t * (0.125f + t * (0.9f + t * 0.6f)));
            sum += part;
        }
        margin[i] = 0.75f * margin[i] + 0.25f * (sum + overall);
    }
    double total2 = 0;
    for (int i = 0; i < p; i++) {
        float best = 0;
        for (int j = 0; j < m; j++) {
            const float candidate = margin[j] + hedge[j * p + i];
            if (candidate > best)
                best = candidate;
        }
        total2 += best;
    }
    return total2;
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void project_price_0347_setup(int n, int m, int p, float *price, float *rate, float *volume, float *yield,
                              float *spread, float *exposure, float *payoff, float *margin, float *hedge) {
    (void)n, (void)p, (void)price, (void)rate, (void)volume, (void)yield, (void)spread, (void)margin,
    (void)hedge;
    for (int i = 0; i < m * m; i++)
        exposure[i] = 0.5 + scramble(i, 15) / 4294967296.0;
    for (int i = 0; i < m * m; i++)
        payoff[i] = 0.5 + scramble(i, 16) / 4294967296.0;
}
