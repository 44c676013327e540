/* On double: 2-D fold, matrix product, data branch, 2-D stencil, grid sum. */
#include <math.h>
#include <stdint.h>

double project_field_0429(int rows, int cols, int depth, double alpha, const double *field, double *charge,
                          const double *potential, const int *active, const double *current,
                          const double *force) {
    for (int i = 0; i < cols; i++) {
        for (int j = 0; j < depth; j++) {
            charge[i * depth + j] = 0;
            for (int k = 0; k < rows; k++) {
                if (active[k * cols + i]) {
                    charge[i * depth + j] += fmin(field[k * cols + i], 1.25) * potential[j * rows + k];
                }
            }
        }
    }
    double total = 0;
    for (int i = 1; i < cols - 1; i++) {
        for (int j = 1; j < depth - 1; j++) {
            const double part = charge[(i - 1) * depth + j - 1] + charge[(i - 1) * depth + j];
            const double part2 = part + charge[(i - 1) * depth + j + 1] + charge[i * depth + j - 1];
            const double part3 = part2 + charge[i * depth + j + 1] + charge[(i + 1) * depth + j - 1];
            const double part4 = part3 + charge[(i + 1) * depth + j] + charge[(i + 1) * depth + j + 1];
            const double here = charge[i * depth + j];
            double value;
            if (force[i * depth + j] > 1.25) {
                value = here + 0.1 * (part4 - 8.0 * here) + current[i];
            } else {
                value = here + 0.1 * (part4 - 8.0 * here);
            }
            total += alpha * value;
        }
    }
    return total;
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void project_field_0429_setup(int rows, int cols, int depth, double alpha, double *field, double *charge,
                              double *potential, int *active, double *current, double *force) {
    (void)depth, (void)alpha, (void)field, (void)charge, (void)potential, (void)current, (void)force;
    for (int i = 0; i < rows * cols; i++)
        active[i] = scramble(i / 128, 0) % 100 < 50;
}
