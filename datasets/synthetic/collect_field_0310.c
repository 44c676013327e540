/* On float: interleaved data, 1-D gather, nearby indices, neighbour lists. */
#include <stdint.h>

void collect_field_0310(int n, int degree, float alpha, const float *restrict field,
                        const int *restrict where, const float *restrict charge, float *restrict potential) {
    for (int i = 0; i < n; i++) {
        float sum = 0;
        for (int j = 0; j < degree; j++) {
            const int other = where[i * degree + j];
            const float t = field[3 * other];
            const float t2 = field[3 * other + 1];
            const float part = 0.35f + t2 * (0.9f + t2 * (0.2f + t2 * (0.25f + t2 * 0.9f)));
            const float t3 = 0.4f + 0.4f * t * t;
            const float part2 = (0.3f + t3 * (0.25f + t3 * 0.6f)) * part + field[3 * other + 2];
            sum += part2 + 0.9f * charge[i * degree + j];
        }
        potential[i] = alpha * sum;
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void collect_field_0310_setup(int n, int degree, float alpha, float *field, int *where, float *charge,
                              float *potential) {
    (void)alpha, (void)field, (void)charge, (void)potential;
    for (int i = 0; i < n * degree; i++)
        where[i] = (i / degree + scramble(i, 2) % 512) % n;
}
