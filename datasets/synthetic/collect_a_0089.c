/* On float: 1-D gather, grid sum, nearby indices, neighbour lists. */
#include <stdint.h>

#define DEGREE 7

void collect_a_0089(int n, const float *a, const int *where, const float *b, double *result) {
    double total = 0;
    for (int i = 0; i < n; i++) {
        float sum = 0;
        for (int j = 0; j < DEGREE; j++) {
            const int other = where[i * DEGREE + j];
            sum += a[other] * b[i * DEGREE + j];
        }
        total += sum / DEGREE;
    }
    *result = total;
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void collect_a_0089_setup(int n, float *a, int *where, float *b, double *result) {
    (void)a, (void)b, (void)result;
    for (int i = 0; i < n * DEGREE; i++)
        where[i] = (i / DEGREE + scramble(i, 2) % 16) % n;
}
