/* On float: time steps, 2-D fold, matrix product, index branch. */
#include <stdint.h>

void project_price_0133(int n, int steps, float *restrict price, float *restrict rate,
                        float *restrict volume) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < n; j++) {
                float sum = 0;
                for (int k = 0; k < n; k++) {
                    if (i != k) {
                        sum += price[i * n + k] * price[k * n + j];
                    }
                }
                rate[i * n + j] = 0.5f + 0.3f * sum / n;
            }
        }
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < n; j++) {
                float sum = 0;
                for (int k = 0; k < n; k++) {
                    sum += rate[i * n + k] * rate[j * n + k];
                }
                volume[i * n + j] = 0.5f + 0.4f * sum / n;
            }
        }
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < n; j++) {
                float sum = 0;
                for (int k = 0; k < n; k++) {
                    sum += volume[i * n + k] * volume[j * n + k];
                }
                price[i * n + j] = 0.5f * price[i * n + j] + 0.5f * (0.5f + 0.4f * sum / n);
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void project_price_0133_setup(int n, int steps, float *price, float *rate, float *volume) {
    (void)steps;
    for (int i = 0; i < n * n; i++)
        price[i] = 0.5 + scramble(i, 10) / 4294967296.0;
    for (int i = 0; i < n * n; i++)
        rate[i] = 0.5 + scramble(i, 11) / 4294967296.0;
    for (int i = 0; i < n * n; i++)
        volume[i] = 0.5 + scramble(i, 12) / 4294967296.0;
}
