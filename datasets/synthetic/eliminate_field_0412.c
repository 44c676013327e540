/* On float: 1-D elimination, in place, a launch per pivot. */
#include <stdint.h>

void eliminate_field_0412(int n, float *restrict field, const float *restrict charge) {
    for (int i = 1; i < n; i++) {
        float sum = 0;
        for (int j = 0; j < i; j++) {
            sum += charge[i * n + j] * field[j];
        }
        field[i] = 0.4f + 0.4f * sum / i;
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void eliminate_field_0412_setup(int n, float *field, float *charge) {
    (void)field;
    for (int i = 0; i < n * n; i++)
        charge[i] = 0.5 + scramble(i, 11) / 4294967296.0;
}
