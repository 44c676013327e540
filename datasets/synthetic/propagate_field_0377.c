/* On float: 1-D sparse rows, nearby indices, 1-D sliding window. */
#include <stdint.h>

#define TAPS 20

void propagate_field_0377(int n, const float *restrict field, const int *restrict start,
                          const int *restrict column, const float *restrict charge,
                          float *restrict potential, const float *restrict current, float *restrict force) {
    for (int i = 0; i < n; i++) {
        float sum = 0;
        /* gpuworth: trips=64 */
        for (int k = start[i]; k < start[i + 1]; k++) {
            sum += field[column[k]] * charge[k];
        }
        potential[i] = sum;
    }
    for (int i = 0; i < n - TAPS + 1; i++) {
        float sum = 0;
        for (int di = 0; di < TAPS; di++) {
            sum += potential[i + di] * current[di];
        }
        force[i] = sum;
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void propagate_field_0377_setup(int n, float *field, int *start, int *column, float *charge,
                                float *potential, float *current, float *force) {
    (void)field, (void)charge, (void)potential, (void)current, (void)force;
    for (int i = 0; i < n + 1; i++)
        start[i] = 64 * i + (i % n ? scramble(i, 2) % 32 : 0);
    for (int i = 0; i < 64 * n; i++)
        column[i] = (i / 64 + scramble(i, 3) % 16) % n;
}
