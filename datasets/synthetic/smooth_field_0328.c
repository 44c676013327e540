/* On float: time steps, 2-D stencil, grid maximum, 2-D map, clamped edges. */
#include <stdint.h>

void smooth_field_0328(int n, int steps, float *restrict field, const float *restrict charge,
                       float *restrict potential) {
    for (int step = 0; step < steps; step++) {
        float peak = 0;
        for (int i = 2; i < n - 2; i++) {
            for (int j = 2; j < n - 2; j++) {
                const int at = i * n + j;
                const float part = field[(i - 2) * n + j] + field[(i - 1) * n + j] + field[i * n + j - 2];
                const float part2 = part + field[i * n + j - 1] + field[i * n + j + 1] + field[i * n + j + 2];
                const float part3 = (part2 + field[(i + 1) * n + j] + field[(i + 2) * n + j] + field[at]) / 9.0f;
                if (part3 > peak)
                    peak = part3;
            }
        }
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < n; j++) {
                potential[i * n + j] = 0.5f + 0.25f * (field[i * n + j] * charge[j] + peak);
            }
        }
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < n; j++) {
                const int i_before = i > 0 ? i - 1 : i;
                const int i_after = i < n - 1 ? i + 1 : i;
                const int j_before = j > 0 ? j - 1 : j;
                const int j_after = j < n - 1 ? j + 1 : j;
                const float part = potential[i_before * n + j] + potential[i * n + j_before];
                const float part2 = part + potential[i * n + j_after] + potential[i_after * n + j];
                const float here = potential[i * n + j];
                field[i * n + j] = here + 0.2f * (part2 - 4.0f * here);
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void smooth_field_0328_setup(int n, int steps, float *field, float *charge, float *potential) {
    (void)steps, (void)charge;
    for (int i = 0; i < n * n; i++)
        field[i] = 0.5 + scramble(i, 10) / 4294967296.0;
    for (int i = 0; i < n * n; i++)
        potential[i] = 0.5 + scramble(i, 12) / 4294967296.0;
}
