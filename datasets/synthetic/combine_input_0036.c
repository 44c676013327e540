/* On float: array of structs, 1-D map, in place, conversion. */
#include <stdint.h>

typedef struct {
    float x, y, z;
} Particle;

void combine_input_0036(int n, Particle *input, const int *raw) {
    for (int i = 0; i < n; i++) {
        const float x = input[i].x;
        const float y = input[i].y;
        const float z = input[i].z;
        const float operand = 0.004f * (float)raw[i];
        input[i].x = 0.5f + 0.15f * (x + y) * z * operand;
        input[i].y = 0.1f + 0.4f * (y + z);
        input[i].z = 0.3f + 0.4f * (z + operand);
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void combine_input_0036_setup(int n, Particle *input, int *raw) {
    (void)input;
    for (int i = 0; i < n; i++)
        raw[i] = scramble(i, 2) % 256;
}
