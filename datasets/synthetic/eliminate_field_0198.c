/* On float: 2-D elimination, in place, a launch per pivot, square root, 2-D map, libm, division. */
#include <math.h>
#include <stdint.h>

void eliminate_field_0198(int n, float *restrict field, const float *restrict charge,
                          float *restrict potential, float *restrict current, float *restrict force) {
    for (int k = 0; k < n - 1; k++) {
        for (int i = k + 1; i < n; i++) {
            for (int j = k + 1; j < i + 1; j++) {
                const float t = field[i * n + j];
                const float part = 1.0f / sqrtf(field[i * n + k]) * field[j * n + k] + 0.35f * (0.75f + t * (0.35f + t * (0.5f + t * 0.2f)));
                field[i * n + j] = 0.4f + 0.2f * part;
            }
        }
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            const float this_field = field[i * n + j];
            const float this_charge = charge[i * n + j];
            const float part = 1.0f / (1.0f + expf(-(0.125f * this_field + 0.6f) / this_charge));
            potential[i * n + j] = 0.75f * potential[i * n + j] + 0.25f * part;
            current[i * n + j] = this_charge + this_field;
        }
    }
    for (int i = 2; i < n; i++) {
        for (int j = 2; j < n; j++) {
            const float part = potential[(i - 2) * n + j] + potential[(i - 1) * n + j] + potential[i * n + j - 2];
            const float around = part + potential[i * n + j - 1];
            const float here = potential[i * n + j];
            force[i * n + j] = here + 0.2f * (around - 4.0f * here);
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void eliminate_field_0198_setup(int n, float *field, float *charge, float *potential, float *current,
                                float *force) {
    for (int i = 0; i < n * n; i++)
        field[i] = 0.5 + scramble(i, 10) / 4294967296.0;
    for (int i = 0; i < n * n; i++)
        charge[i] = 0.5 + scramble(i, 11) / 4294967296.0;
    for (int i = 0; i < n * n; i++)
        potential[i] = 0.5 + scramble(i, 12) / 4294967296.0;
    for (int i = 0; i < n * n; i++)
        current[i] = 0.5 + scramble(i, 13) / 4294967296.0;
    for (int i = 0; i < n * n; i++)
        force[i] = 0.5 + scramble(i, 14) / 4294967296.0;
}
