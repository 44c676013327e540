/* On uint32_t: time steps, swapped buffers, 1-D sparse rows, division. */
#include <stdint.h>

void propagate_keys_0082(int n, int steps, uint32_t *keys, uint32_t *next_keys, const int *start,
                         const int *column, const uint32_t *salts) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < n; i++) {
            uint32_t sum = 0;
            /* gpuworth: trips=12 */
            for (int k = start[i]; k < start[i + 1]; k++) {
                const uint32_t base = salts[k];
                const uint32_t t = (base ^ (base >> 7)) % 7;
                const uint32_t part = ((keys[column[k]] * 0x85ebca6bu) ^ ((t << 3) | (t >> 29))) / (base | 1);
                sum += part;
            }
            next_keys[i] = sum / 12;
        }
        uint32_t *spare = keys;
        keys = next_keys;
        next_keys = spare;
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void propagate_keys_0082_setup(int n, int steps, uint32_t *keys, uint32_t *next_keys, int *start,
                               int *column, uint32_t *salts) {
    (void)steps, (void)next_keys;
    for (int i = 0; i < n; i++)
        keys[i] = scramble(i, 1);
    for (int i = 0; i < n + 1; i++)
        start[i] = 12 * i + (i % n ? scramble(i, 3) % 6 : 0);
    for (int i = 0; i < 12 * n; i++)
        column[i] = scramble(i, 4) % n;
    for (int i = 0; i < 12 * n; i++)
        salts[i] = scramble(i, 5);
}
