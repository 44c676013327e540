/* On float: time steps, 2-D recurrence, much arithmetic, libm, square root. */
#include <math.h>
#include <stdint.h>

void sweep_price_0042(int n, int steps, float *price, float *rate) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < n; i++) {
            for (int j = 1; j < n; j++) {
                const float t = price[j * n + i];
                const float t2 = 0.4f + t * (0.25f + t * 0.2f);
                const float t3 = 0.1f + 0.4f * (0.75f + t2 * (0.5f + t2 * (0.4f + t2 * 0.25f)));
                const float part = 0.125f * (0.9f + t3 * (0.75f + t3 * (0.25f + t3 * 0.2f))) + 0.2f;
                const float t4 = 0.3f * part + 0.4f;
                const float base = 0.25f * t4 * (t4 + 0.3f);
                const float t5 = base * base;
                const float base2 = 0.6f * base + 0.6f;
                const float part2 = 0.4f * (0.3f + base2 * (0.25f + base2 * (0.9f + base2 * 0.5f)));
                const float base3 = 0.2f * (0.35f + base2 * (0.3f + base2 * 0.2f));
                const float part3 = t5 * (t5 + 0.35f) + 0.75f * base3 + 0.3f + 0.75f * part2 + 0.2f * base3;
                rate[j * n + i] = 0.75f * rate[(j - 1) * n + i] + 0.25f * part3;
            }
        }
        for (int i = 0; i < n; i++) {
            float state = 1;
            for (int j = 0; j < n; j++) {
                const float base = rate[i * n + j];
                const float base2 = expf(-base);
                const float t = 0.6f * (0.2f * base2 + 0.9f) + 0.3f;
                const float part = (state + 0.5f + t * (0.75f + t * (0.5f + t * 0.9f))) * (0.75f * base + 0.9f);
                state = 0.1f + 0.4f * (tanhf(sqrtf(part - 0.2f * 0.35f * base2)) + 1.0f + 0.5f * cosf(base2));
                price[i * n + j] = state;
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void sweep_price_0042_setup(int n, int steps, float *price, float *rate) {
    (void)steps;
    for (int i = 0; i < n * n; i++)
        price[i] = 0.5 + scramble(i, 10) / 4294967296.0;
    for (int i = 0; i < n * n; i++)
        rate[i] = 0.5 + scramble(i, 11) / 4294967296.0;
}
