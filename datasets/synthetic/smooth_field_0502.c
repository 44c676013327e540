/* On float: 2-D stencil. */
#include <stdint.h>

void smooth_field_0502(int n, const float *field, float *charge) {
    for (int i = 1; i < n - 1; i++) {
        for (int j = 1; j < n - 1; j++) {
            const float part = field[(i - 1) * n + j - 1] + field[(i - 1) * n + j] + field[(i - 1) * n + j + 1];
            const float part2 = part + field[i * n + j - 1] + field[i * n + j + 1] + field[(i + 1) * n + j - 1];
            const float part3 = part2 + field[(i + 1) * n + j] + field[(i + 1) * n + j + 1];
            charge[i * n + j] = (part3 + field[i * n + j]) * (1.0f / 9);
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void smooth_field_0502_setup(int n, float *field, float *charge) {
    for (int i = 0; i < n * n; i++)
        field[i] = 0.5 + scramble(i, 10) / 4294967296.0;
    for (int i = 0; i < n * n; i++)
        charge[i] = 0.5 + scramble(i, 11) / 4294967296.0;
}
