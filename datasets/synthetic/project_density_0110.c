/* On float: 2-D fold, grid sum, data branch. */
#include <math.h>
#include <stdint.h>

void project_density_0110(int rows, int cols, const float *density, const float *pressure,
                          const uint8_t *active, double *result) {
    double total = 0;
    for (int i = 0; i < rows; i++) {
        float sum = 0;
        for (int j = 0; j < cols; j++) {
            if (active[i * cols + j]) {
                sum += density[i * cols + j] + 0.125f * fminf(pressure[j], 1.25f);
            }
        }
        total += sum;
    }
    *result = total;
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void project_density_0110_setup(int rows, int cols, float *density, float *pressure, uint8_t *active,
                                double *result) {
    (void)density, (void)pressure, (void)result;
    for (int i = 0; i < rows * cols; i++)
        active[i] = scramble(i, 3) % 100 < 40;
}
