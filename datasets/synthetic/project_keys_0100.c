/* On uint64_t: short outer loop, time steps, swapped buffers, 2-D fold, matrix product, data branch. */
#include <stdint.h>

#define CHANNELS 8

void project_keys_0100(int n, int steps, uint64_t *keys, uint64_t *next_keys, const uint64_t *salts,
                       const int *active) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < CHANNELS; i++) {
            for (int j = 0; j < n; j++) {
                uint64_t sum = 0;
                for (int k = 0; k < n; k++) {
                    if (active[i * n + k]) {
                        sum += keys[i * n + k] * salts[k * n + j];
                    }
                }
                next_keys[i * n + j] = 55 * (sum / n) + 28;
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

void project_keys_0100_setup(int n, int steps, uint64_t *keys, uint64_t *next_keys, uint64_t *salts,
                             int *active) {
    (void)steps, (void)next_keys;
    for (int i = 0; i < CHANNELS * n; i++)
        keys[i] = scramble(i, 1) * 0x9e3779b97f4a7c15u;
    for (int i = 0; i < n * n; i++)
        salts[i] = scramble(i, 3) * 0x9e3779b97f4a7c15u;
    for (int i = 0; i < CHANNELS * n; i++)
        active[i] = scramble(i / 128, 0) % 100 < 50;
}
