/* On float: 1-D map, in place, data branch, division. */
#include <stdint.h>

void combine_density_0245(int n, float *density, const int *active) {
    for (int i = 0; i < n; i++) {
        if (active[i]) {
            const float amount = density[i];
            const float t = amount / (1.0f + amount);
            const float base = 0.4f + t * (0.2f + t * (0.75f + t * (0.2f + t * 0.3f)));
            const float t2 = base * (base + 0.125f);
            density[i] = 0.5f + 0.1f * (0.9f * (0.125f + t2 * (0.35f + t2 * 0.3f)) + 0.2f) / base;
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void combine_density_0245_setup(int n, float *density, int *active) {
    (void)density;
    for (int i = 0; i < n; i++)
        active[i] = scramble(i, 2) % 100 < 50;
}
