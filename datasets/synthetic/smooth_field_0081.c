/* On double: time steps, swapped buffers, 3-D stencil, conversion. */
#include <stdint.h>

void smooth_field_0081(int rows, int cols, int depth, int steps, double *field, double *next_field,
                       const double *charge, const uint8_t *raw) {
    for (int step = 0; step < steps; step++) {
        for (int i = 4; i < rows - 4; i++) {
            for (int j = 4; j < cols - 4; j++) {
                for (int k = 4; k < depth - 4; k++) {
                    const int at = (i * cols + j) * depth + k;
                    const double part = field[((i - 4) * cols + j) * depth + k] + 2.0 * field[((i - 3) * cols + j) * depth + k];
                    const double part2 = part + 3.0 * field[((i - 2) * cols + j) * depth + k] + 4.0 * field[((i - 1) * cols + j) * depth + k];
                    const double part3 = part2 + field[(i * cols + j - 4) * depth + k] + 2.0 * field[(i * cols + j - 3) * depth + k];
                    const double part4 = part3 + 3.0 * field[(i * cols + j - 2) * depth + k] + 4.0 * field[(i * cols + j - 1) * depth + k];
                    const double part5 = part4 + field[(i * cols + j) * depth + k - 4] + 2.0 * field[(i * cols + j) * depth + k - 3];
                    const double part6 = part5 + 3.0 * field[(i * cols + j) * depth + k - 2] + 4.0 * field[(i * cols + j) * depth + k - 1];
                    const double part7 = part6 + 4.0 * field[(i * cols + j) * depth + k + 1] + 3.0 * field[(i * cols + j) * depth + k + 2];
                    const double part8 = part7 + 2.0 * field[(i * cols + j) * depth + k + 3] + field[(i * cols + j) * depth + k + 4];
                    const double part9 = part8 + 4.0 * field[(i * cols + j + 1) * depth + k] + 3.0 * field[(i * cols + j + 2) * depth + k];
                    const double part10 = part9 + 2.0 * field[(i * cols + j + 3) * depth + k] + field[(i * cols + j + 4) * depth + k];
                    const double part11 = part10 + 4.0 * field[((i + 1) * cols + j) * depth + k] + 3.0 * field[((i + 2) * cols + j) * depth + k];
                    const double part12 = part11 + 2.0 * field[((i + 3) * cols + j) * depth + k] + field[((i + 4) * cols + j) * depth + k];
                    const double base = charge[at];
                    const double part13 = 0.2 * (0.125 + base * (0.75 + base * (0.9 + base * 0.3))) + 0.35;
                    const double gap = (part12 + field[at]) * (1.0 / 61) - part13;
                    const double gap2 = gap * gap + 0.004 * (double)raw[at] - 0.9 * base * base;
                    next_field[at] = 0.5 + 0.1 * gap2 * gap2;
                }
            }
        }
        double *spare = field;
        field = next_field;
        next_field = spare;
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void smooth_field_0081_setup(int rows, int cols, int depth, int steps, double *field, double *next_field,
                             double *charge, uint8_t *raw) {
    (void)steps, (void)field, (void)next_field, (void)charge;
    for (int i = 0; i < rows * cols * depth; i++)
        raw[i] = scramble(i, 4) % 256;
}
