/* On float: 2-D stencil, clamped edges, data branch. */
#include <math.h>
#include <stdint.h>

void smooth_field_0384(int n, const float *restrict field, const float *restrict charge,
                       float *restrict potential) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            const int i_before = i > 0 ? i - 1 : i;
            const int i_after = i < n - 1 ? i + 1 : i;
            const int j_before = j > 0 ? j - 1 : j;
            const int j_after = j < n - 1 ? j + 1 : j;
            const float part = field[i_before * n + j_before] + field[i_before * n + j] + field[i_before * n + j_after];
            const float part2 = part + field[i * n + j_before] + field[i * n + j_after] + field[i_after * n + j_before];
            const float part3 = part2 + field[i_after * n + j] + field[i_after * n + j_after];
            float value;
            if (field[i * n + j] > 1.0f) {
                value = fmaxf((part3 + field[i * n + j]) * (1.0f / 9), charge[j]);
            } else {
                value = (part3 + field[i * n + j]) * (1.0f / 9);
            }
            potential[i * n + j] = value;
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void smooth_field_0384_setup(int n, float *field, float *charge, float *potential) {
    (void)charge;
    for (int i = 0; i < n * n; i++)
        field[i] = 0.5 + scramble(i, 10) / 4294967296.0;
    for (int i = 0; i < n * n; i++)
        potential[i] = 0.5 + scramble(i, 12) / 4294967296.0;
}
