/* On float: time steps, 1-D sparse rows, nearby indices, data branch, 1-D map, in place, much arithmetic. */
#include <math.h>
#include <stdint.h>

void propagate_field_0260(int n, int steps, float *restrict field, const int *restrict start,
                          const int *restrict column, const float *restrict charge,
                          const float *restrict potential, float *restrict current,
                          const int *restrict start2, const int *restrict column2,
                          const float *restrict force) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < n; i++) {
            float sum = 0;
            /* gpuworth: trips=6 */
            for (int k = start[i]; k < start[i + 1]; k++) {
                if (potential[k] > 0.9f) {
                    const float base = charge[k];
                    const float part = 0.3f + base * (0.3f + base * (0.2f + base * (0.9f + base * 0.9f)));
                    const float t = (float)fmin(base, 1.25f);
                    sum += field[column[k]] + 0.25f * part + 0.75f * (0.9f * t * t + 0.9f);
                }
            }
            current[i] = 0.5f + 0.05f * sum / 6.0f;
        }
        for (int i = 0; i < n; i++) {
            current[i] = 0.5f + 0.3f * current[i] * field[i];
        }
        for (int i = 0; i < n; i++) {
            float sum = 0;
            /* gpuworth: trips=8 */
            for (int k = start2[i]; k < start2[i + 1]; k++) {
                sum += current[column2[k]] * force[k];
            }
            const float t = 0.5f + 0.25f * sum / 8.0f;
            const float t2 = 0.25f + t * (0.75f + t * (0.35f + t * 0.2f));
            const float part = 0.35f * (0.6f * (0.3f * (0.125f * t2 * t2 + 0.25f) + 0.3f) + 0.3f) + 0.2f;
            field[i] = 0.2f + part;
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void propagate_field_0260_setup(int n, int steps, float *field, int *start, int *column, float *charge,
                                float *potential, float *current, int *start2, int *column2, float *force) {
    (void)steps, (void)field, (void)charge, (void)potential, (void)current, (void)force;
    for (int i = 0; i < n + 1; i++)
        start[i] = 6 * i + (i % n ? scramble(i, 2) % 3 : 0);
    for (int i = 0; i < 6 * n; i++)
        column[i] = (i / 6 + scramble(i, 3) % 4096) % n;
    for (int i = 0; i < n + 1; i++)
        start2[i] = 8 * i + (i % n ? scramble(i, 7) % 8 : 0);
    for (int i = 0; i < 8 * n; i++)
        column2[i] = (i / 8 + scramble(i, 8) % 3) % n;
}
