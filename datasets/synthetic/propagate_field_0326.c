/* On float: 1-D sparse rows, nearby indices, table look-up. */
#include <math.h>
#include <stdint.h>

#define KINDS 256

void propagate_field_0326(int n, const float *restrict field, const int *restrict start,
                          const int *restrict column, const float *restrict charge,
                          const uint8_t *restrict kind, const float *restrict potential,
                          float *restrict current) {
    for (int i = 0; i < n; i++) {
        float sum = 0;
        /* gpuworth: trips=24 */
        for (int k = start[i]; k < start[i + 1]; k++) {
            const float base = charge[k];
            const float gap = (0.2f * field[column[k]] + 0.6f) * fminf(base, 1.25f) - base;
            sum += gap * gap;
        }
        current[i] = sum / 24.0f + potential[kind[i]];
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void propagate_field_0326_setup(int n, float *field, int *start, int *column, float *charge, uint8_t *kind,
                                float *potential, float *current) {
    (void)field, (void)charge, (void)potential, (void)current;
    for (int i = 0; i < n + 1; i++)
        start[i] = 24 * i + (i % n ? scramble(i, 2) % 24 : 0);
    for (int i = 0; i < 24 * n; i++)
        column[i] = (i / 24 + scramble(i, 3) % 3) % n;
    for (int i = 0; i < n; i++)
        kind[i] = scramble(i, 5) % 256;
}
