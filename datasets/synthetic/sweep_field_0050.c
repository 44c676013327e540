/* On float: 2-D recurrence, much arithmetic. */
#include <math.h>

void sweep_field_0050(int n, const float *restrict field, float *restrict charge,
                      const float *restrict potential) {
    for (int i = 0; i < n; i++) {
        for (int j = 1; j < n; j++) {
            const float t = charge[i * n + j - 1];
            const float part = 0.125f + t * (0.75f + t * (0.75f + t * (0.35f + t * 0.4f)));
            const float t2 = field[i * n + j];
            const float base = t2 * t2;
            const float base2 = 0.3f * base * base + 0.75f;
            const float t3 = 0.6f * (0.6f * base2 + 0.6f) + 0.6f;
            const float t4 = 0.6f * potential[i] + 0.25f;
            const float part2 = 0.25f * (float)fmin(0.35f * part, 1.25f) + 0.25f + 0.25f * (0.3f * (0.25f + t3 * (0.9f + t3 * 0.6f)) + 0.125f);
            const float part3 = (part2 + 0.6f + t4 * (0.5f + t4 * 0.3f)) * (0.4f * base * base + 0.25f);
            charge[i * n + j] = 0.5f + 0.15f * (float)fmax(part3, base2);
        }
    }
}
