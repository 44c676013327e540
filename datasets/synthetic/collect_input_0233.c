/* On float: array of structs, 1-D gather, neighbour lists. */
#include <math.h>
#include <stdint.h>

typedef struct {
    float x, y, z, vx;
} Particle;

void collect_input_0233(int n, int degree, const Particle *input, const int *where, float *weights) {
    for (int i = 0; i < n; i++) {
        float sum = 0;
        for (int j = 0; j < degree; j++) {
            const int other = where[i * degree + j];
            const float part = (input[other].x * input[other].y + 0.35f * input[other].z) * input[other].vx;
            sum += part * 0.25f * fminf(input[i].x, 1.25f);
        }
        weights[i] = sum;
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void collect_input_0233_setup(int n, int degree, Particle *input, int *where, float *weights) {
    (void)input, (void)weights;
    for (int i = 0; i < n * degree; i++)
        where[i] = scramble(i, 2) % n;
}
