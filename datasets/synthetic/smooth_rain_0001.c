/* On float: time steps, 2-D stencil, division, square root, much arithmetic. */
#include <math.h>
#include <stdint.h>

void smooth_rain_0001(int n, int steps, float *rain, float *soil) {
    for (int step = 0; step < steps; step++) {
        for (int i = 1; i < n - 1; i++) {
            for (int j = 1; j < n - 1; j++) {
                const float part = rain[(i - 1) * n + j] + rain[i * n + j - 1] + rain[i * n + j + 1];
                const float amount = (part + rain[(i + 1) * n + j] + rain[i * n + j]) / 5.0f;
                soil[i * n + j] = 0.2f + amount / (1.0f + amount);
            }
        }
        for (int i = 1; i < n - 1; i++) {
            for (int j = 1; j < n - 1; j++) {
                const float part = soil[(i - 1) * n + j] + soil[i * n + j - 1] + soil[i * n + j + 1];
                const float around = part + soil[(i + 1) * n + j];
                const float here = soil[i * n + j];
                const float t = here + 0.2f * (around - 4.0f * here);
                const float base = 0.125f + t * (0.9f + t * 0.9f);
                const float t2 = 0.3f + 0.25f * base;
                const float part2 = 0.75f + t2 * (0.3f + t2 * (0.2f + t2 * (0.25f + t2 * 0.25f)));
                const float base2 = 0.75f * base + 0.2f;
                const float t3 = 0.3f + 0.3f * base2;
                const float part3 = 0.2f + t3 * (0.25f + t3 * (0.75f + t3 * (0.4f + t3 * 0.4f)));
                const float base3 = fminf(part3, 1.25f);
                const float part4 = 0.2f + base3 * (0.2f + base3 * (0.25f + base3 * (0.4f + base3 * 0.35f)));
                const float part5 = 0.125f + base3 * (0.35f + base3 * (0.2f + base3 * 0.25f));
                const float t4 = 0.35f * base2 + 0.6f;
                const float t5 = 0.3f + 0.3f * part2;
                const float t6 = fminf(0.25f * base + 0.4f, 1.25f);
                const float t7 = 0.3f + t5 * (0.25f + t5 * 0.4f);
                const float part6 = 0.3f + t7 * (0.3f + t7 * (0.6f + t7 * (0.25f + t7 * 0.5f)));
                const float part7 = 0.6f * (0.75f + t4 * (0.9f + t4 * (0.75f + t4 * 0.2f))) + 0.25f;
                const float part8 = 1.0f / sqrtf(part6 * part7) + 0.3f + t6 * (0.4f + t6 * (0.35f + t6 * 0.4f));
                const float part9 = part8 + 0.3f * part4 + 0.5f + 0.125f * (0.5f + part5 * (0.4f + part5 * 0.3f));
                rain[i * n + j] = 0.5f + 0.05f * part9;
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void smooth_rain_0001_setup(int n, int steps, float *rain, float *soil) {
    (void)steps;
    for (int i = 0; i < n * n; i++)
        rain[i] = 0.5 + scramble(i, 10) / 4294967296.0;
    for (int i = 0; i < n * n; i++)
        soil[i] = 0.5 + scramble(i, 11) / 4294967296.0;
}
