/* On float: 2-D recurrence, much arithmetic. */
#include <math.h>

void sweep_density_0301(int n, const float *restrict density, float *restrict pressure) {
    for (int i = 0; i < n; i++) {
        float state = 1;
        for (int j = 0; j < n; j++) {
            const float base = (float)fmin(density[i * n + j], 1.25f);
            const float part = 0.75f * (0.35f + base * (0.5f + base * (0.9f + base * 0.4f))) + 0.2f;
            const float t = 0.3f * base + 0.6f;
            const float base2 = 0.125f * part + 0.5f;
            const float part2 = 0.3f + base2 * (0.4f + base2 * (0.35f + base2 * (0.25f + base2 * 0.6f)));
            const float part3 = 0.75f + base2 * (0.6f + base2 * (0.125f + base2 * (0.5f + base2 * 0.4f)));
            const float part4 = 0.3f + part2 * (0.25f + part2 * (0.9f + part2 * (0.75f + part2 * 0.9f)));
            const float t2 = 0.5f * part3 * (part3 + 0.4f) - 0.6f;
            const float t3 = 0.25f * part + 0.2f;
            const float part5 = 0.25f + t3 * (0.4f + t3 * (0.5f + t3 * (0.75f + t3 * 0.9f)));
            const float t4 = 0.35f + t2 * (0.3f + t2 * (0.3f + t2 * 0.6f));
            const float t5 = 0.2f + 0.2f * part4;
            const float part6 = 0.6f + t5 * (0.35f + t5 * (0.75f + t5 * (0.5f + t5 * 0.6f)));
            const float part7 = (float)fmin(part5, 1.25f) + 0.4f * t * t + part6 + 0.3f * t4 * (t4 + 0.25f) + 0.5f;
            state = 0.75f * state + 0.25f * (0.4f + 0.15f * part7 * 0.5f * (0.6f * base2 + 0.6f));
            pressure[i * n + j] = state;
        }
    }
}
