/* On float: 2-D gather. */
#include <math.h>
#include <stdint.h>

void collect_density_0305(int n, int m, const float *density, const int *where, const float *pressure,
                          float *flux) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            const int from = where[i];
            flux[i * m + j] = fmaxf(density[from * m + j], pressure[from * m + j]);
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void collect_density_0305_setup(int n, int m, float *density, int *where, float *pressure, float *flux) {
    (void)m, (void)density, (void)pressure, (void)flux;
    for (int i = 0; i < n; i++)
        where[i] = scramble(i, 2) % n;
}
