/* On double: 1-D gather, nearby indices, index branch, division, neighbour lists. */
#include <stdint.h>

void collect_field_0449(int n, int degree, const double *field, const int *where, double *charge) {
    for (int i = 0; i < n; i++) {
        double sum = 0;
        for (int j = 0; j < degree; j++) {
            const int other = where[i * degree + j];
            if (i != j) {
                sum += field[other] / field[i];
            }
        }
        charge[i] = sum;
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void collect_field_0449_setup(int n, int degree, double *field, int *where, double *charge) {
    (void)field, (void)charge;
    for (int i = 0; i < n * degree; i++)
        where[i] = (i / degree + scramble(i, 2) % 64) % n;
}
