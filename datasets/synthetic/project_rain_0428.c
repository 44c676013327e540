/* On float: 2-D fold, libm, much arithmetic. */
#include <math.h>
#include <stdint.h>

static float mix(float x, float y) {
    const float t = 0.5f * y;
    const float base = t * (t + 0.35f);
    const float base2 = 0.3f + base * (0.25f + base * 0.9f);
    const float base3 = 0.5f + base * (0.3f + base * (0.2f + base * 0.6f));
    const float t2 = 0.4f + 0.4f * x * x;
    const float part = 0.9f * (0.4f + t2 * (0.125f + t2 * (0.2f + t2 * 0.3f))) + 0.75f;
    const float t3 = (float)fmin((float)tanh(0.5f * base2 + 0.25f), 1.25f);
    const float part2 = (float)log(1.0f + 0.125f * 1.0f / (1.0f + (float)exp(-base3)));
    const float part3 = 0.125f + part2 * (0.9f + part2 * (0.3f + part2 * (0.25f + part2 * 0.125f)));
    const float t4 = t3 * t3;
    const float t5 = 0.125f * base2;
    const float part4 = part * (0.5f * t4 * t4 + 0.125f) + 1.0f + 0.5f * (float)cos(base3);
    return (float)exp(-0.25f * (part4 + t5 * t5)) * part3;
}

void project_rain_0428(int n, const float *restrict rain, float *restrict soil,
                       const float *restrict runoff) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            soil[i] += mix(rain[i * n + j], runoff[i * n + j]);
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void project_rain_0428_setup(int n, float *rain, float *soil, float *runoff) {
    (void)soil;
    for (int i = 0; i < n * n; i++)
        rain[i] = 0.5 + scramble(i, 10) / 4294967296.0;
    for (int i = 0; i < n * n; i++)
        runoff[i] = 0.5 + scramble(i, 12) / 4294967296.0;
}
