/* On double: 3-D stencil. */
#include <stdint.h>

void smooth_field_0376(int n, const double *field, const double *charge, double *potential) {
    for (int i = 3; i < n - 3; i++) {
        for (int j = 3; j < n - 3; j++) {
            for (int k = 3; k < n - 3; k++) {
                const int at = (i * n + j) * n + k;
                const double part = field[((i - 3) * n + j) * n + k] + field[((i - 2) * n + j) * n + k];
                const double part2 = part + field[((i - 1) * n + j) * n + k] + field[(i * n + j - 3) * n + k];
                const double part3 = part2 + field[(i * n + j - 2) * n + k] + field[(i * n + j - 1) * n + k];
                const double part4 = part3 + field[(i * n + j) * n + k - 3] + field[(i * n + j) * n + k - 2];
                const double part5 = part4 + field[(i * n + j) * n + k - 1] + field[(i * n + j) * n + k + 1];
                const double part6 = part5 + field[(i * n + j) * n + k + 2] + field[(i * n + j) * n + k + 3];
                const double part7 = part6 + field[(i * n + j + 1) * n + k] + field[(i * n + j + 2) * n + k];
                const double part8 = part7 + field[(i * n + j + 3) * n + k] + field[((i + 1) * n + j) * n + k];
                const double part9 = part8 + field[((i + 2) * n + j) * n + k] + field[((i + 3) * n + j) * n + k];
                potential[at] += (part9 + field[at]) * (1.0 / 19) * charge[i];
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void smooth_field_0376_setup(int n, double *field, double *charge, double *potential) {
    (void)charge;
    for (int i = 0; i < n * n * n; i++)
        field[i] = 0.5 + scramble(i, 10) / 4294967296.0;
    for (int i = 0; i < n * n * n; i++)
        potential[i] = 0.5 + scramble(i, 12) / 4294967296.0;
}
