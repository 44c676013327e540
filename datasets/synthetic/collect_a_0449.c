/* On double: 1-D gather, index branch, division, neighbour lists. */
#include <stdint.h>

#define DEGREE 8

void collect_a_0449(int n, const double *a, const int *where, const double *b, double *c) {
    for (int i = 0; i < n; i++) {
        double sum = 0;
        for (int j = 0; j < DEGREE; j++) {
            const int other = where[i * DEGREE + j];
            if (i != j) {
                sum += a[other] / b[i * DEGREE + j];
            }
        }
        c[i] += sum / DEGREE;
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void collect_a_0449_setup(int n, double *a, int *where, double *b, double *c) {
    (void)a, (void)b, (void)c;
    for (int i = 0; i < n * DEGREE; i++)
        where[i] = scramble(i, 2) % n;
}
