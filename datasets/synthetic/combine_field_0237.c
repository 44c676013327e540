/* On float: 1-D map, outer product, libm, division. */
#include <math.h>
#include <stdint.h>

void combine_field_0237(int n, const float *restrict field, const float *restrict charge,
                        float *restrict potential, float *restrict current) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            const float this_field = field[i];
            const float this_charge = charge[j];
            potential[i * n + j] = 1.0f / (1.0f + expf(-this_field / this_charge));
            current[i * n + j] = this_charge + this_field;
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void combine_field_0237_setup(int n, float *field, float *charge, float *potential, float *current) {
    (void)field, (void)charge;
    for (int i = 0; i < n * n; i++)
        potential[i] = 0.5 + scramble(i, 12) / 4294967296.0;
    for (int i = 0; i < n * n; i++)
        current[i] = 0.5 + scramble(i, 13) / 4294967296.0;
}
