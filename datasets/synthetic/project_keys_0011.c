/* On uint64_t: short inner loop, 2-D fold, data branch. */
#include <stdint.h>

#define BATCH 16

void project_keys_0011(int n, int width, const uint64_t *keys, const uint64_t *salts, const int *active,
                       uint64_t *digests) {
    for (int i = 0; i < n; i++) {
        uint64_t sum = 0;
        for (int j = 0; j < BATCH; j++) {
            for (int k = 0; k < width; k++) {
                if (active[i * width + k]) {
                    sum += keys[i * width + k] * salts[(j * n + i) * width + k];
                }
            }
        }
        digests[i] = sum;
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void project_keys_0011_setup(int n, int width, uint64_t *keys, uint64_t *salts, int *active,
                             uint64_t *digests) {
    (void)digests;
    for (int i = 0; i < n * width; i++)
        keys[i] = scramble(i, 1) * 0x9e3779b97f4a7c15u;
    for (int i = 0; i < BATCH * n * width; i++)
        salts[i] = scramble(i, 2) * 0x9e3779b97f4a7c15u;
    for (int i = 0; i < n * width; i++)
        active[i] = scramble(i, 3) % 100 < 90;
}
