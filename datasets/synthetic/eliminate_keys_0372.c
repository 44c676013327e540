/* On uint32_t: 2-D elimination, in place, a launch per pivot. */
#include <stdint.h>

void eliminate_keys_0372(int n, uint32_t *restrict keys) {
    for (int k = 0; k < n - 1; k++) {
        for (int i = k + 1; i < n; i++) {
            for (int j = k + 1; j < n; j++) {
                const uint32_t base = keys[i * n + k];
                const uint32_t t = keys[k * n + j];
                const uint32_t t2 = base * 0x85ebca6bu;
                const uint32_t part = ((t2 << 22) | (t2 >> 10)) * (t ^ (t >> 8)) + keys[i * n + j];
                keys[i * n + j] = part * base;
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void eliminate_keys_0372_setup(int n, uint32_t *keys) {
    for (int i = 0; i < n * n; i++)
        keys[i] = scramble(i, 1);
}
