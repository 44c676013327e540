/* On float: 2-D recurrence, a launch per row, index branch, division. */
#include <stdint.h>

void sweep_field_0224(int n, const float *field, float *charge, float *potential) {
    for (int i = 0; i < n; i++) {
        for (int j = 1; j < n; j++) {
            charge[i * n + j] = 0.8f * charge[i * n + j - 1] + 0.2f * (0.3f + 0.3f * field[i * n + j] + 0.125f);
        }
    }
    for (int i = 1; i < n; i++) {
        for (int j = 1; j < n; j++) {
            float value;
            if (i != j) {
                const float part = (potential[(i - 1) * n + j] + charge[i * n + j]) / potential[(i - 1) * n + j - 1];
                value = part;
            } else {
                value = potential[(i - 1) * n + j];
            }
            potential[i * n + j] = 0.5f + 0.05f * value;
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void sweep_field_0224_setup(int n, float *field, float *charge, float *potential) {
    for (int i = 0; i < n * n; i++)
        field[i] = 0.5 + scramble(i, 10) / 4294967296.0;
    for (int i = 0; i < n * n; i++)
        charge[i] = 0.5 + scramble(i, 11) / 4294967296.0;
    for (int i = 0; i < n * n; i++)
        potential[i] = 0.5 + scramble(i, 12) / 4294967296.0;
}
