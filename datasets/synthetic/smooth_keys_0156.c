/* On uint64_t: time steps, swapped buffers, 2-D stencil, transposed access, data branch. */
#include <stdint.h>

void smooth_keys_0156(int ni, int nj, int steps, uint64_t *keys, uint64_t *next_keys, const uint64_t *salts,
                      const uint8_t *active) {
    for (int step = 0; step < steps; step++) {
        for (int i = 1; i < ni - 1; i++) {
            for (int j = 1; j < nj - 1; j++) {
                const uint64_t part = keys[(i - 1) * nj + j] + keys[i * nj + j - 1] + keys[i * nj + j + 1];
                uint64_t value;
                if (active[i * nj + j]) {
                    const uint64_t t = salts[j * ni + i];
                    const uint64_t part2 = (part + keys[(i + 1) * nj + j] + keys[i * nj + j]) / 5 * ((t << 41) | (t >> 23));
                    value = part2;
                } else {
                    value = (part + keys[(i + 1) * nj + j] + keys[i * nj + j]) / 5;
                }
                next_keys[i * nj + j] = value;
            }
        }
        uint64_t *spare = keys;
        keys = next_keys;
        next_keys = spare;
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void smooth_keys_0156_setup(int ni, int nj, int steps, uint64_t *keys, uint64_t *next_keys, uint64_t *salts,
                            uint8_t *active) {
    (void)steps, (void)next_keys;
    for (int i = 0; i < ni * nj; i++)
        keys[i] = scramble(i, 1) * 0x9e3779b97f4a7c15u;
    for (int i = 0; i < nj * ni; i++)
        salts[i] = scramble(i, 3) * 0x9e3779b97f4a7c15u;
    for (int i = 0; i < ni * nj; i++)
        active[i] = scramble(i, 4) % 100 < 60;
}
