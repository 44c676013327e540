/* On float: 1-D gather, nearby indices. */
#include <stdint.h>

void collect_field_0085(int n, const float *field, const int *where, const float *charge, float *potential) {
    for (int i = 0; i < n; i++) {
        const int from = where[i];
        potential[i] = (0.2f * field[from] + 0.5f) * charge[from];
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void collect_field_0085_setup(int n, float *field, int *where, float *charge, float *potential) {
    (void)field, (void)charge, (void)potential;
    for (int i = 0; i < n; i++)
        where[i] = (i + scramble(i, 2) % 512) % n;
}
