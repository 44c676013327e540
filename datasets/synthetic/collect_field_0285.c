/* On float: 1-D gather, nearby indices, data branch. */
#include <stdint.h>

void collect_field_0285(int n, const float *field, const int *where, float *charge) {
    for (int i = 0; i < n; i++) {
        const int from = where[i];
        if (field[i] > 1.0f) {
            charge[i] = field[from];
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void collect_field_0285_setup(int n, float *field, int *where, float *charge) {
    (void)field, (void)charge;
    for (int i = 0; i < n; i++)
        where[i] = (i + scramble(i, 2) % 4096) % n;
}
