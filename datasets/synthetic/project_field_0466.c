/* On double: 2-D fold, triangular loop, matrix product, index branch. */
#include <stdint.h>

void project_field_0466(int ni, int nj, const double *field, double *charge, const double *potential) {
    for (int i = 0; i < nj; i++) {
        for (int j = 0; j < ni; j++) {
            charge[i * ni + j] = 0;
        }
        for (int j = 0; j < ni; j++) {
            for (int k = 0; k <= j; k++) {
                if (j < ni / 2) {
                    charge[i * ni + k] += field[j * nj + i] * potential[k * ni + j];
                }
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void project_field_0466_setup(int ni, int nj, double *field, double *charge, double *potential) {
    (void)nj, (void)field, (void)charge;
    for (int i = 0; i < ni * ni; i++)
        potential[i] = 0.5 + scramble(i, 12) / 4294967296.0;
}
