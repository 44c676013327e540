/* Scrambles 64-bit keys with multiplies and shifts. */
#include <stdint.h>

static uint64_t scramble(uint64_t key) {
    key = (key ^ (key >> 32)) * 0xd6e8feb86659fd93u;
    key = (key ^ (key >> 32)) * 0xd6e8feb86659fd93u;
    return key ^ (key >> 32);
}

void hash_keys(int n, const uint64_t *keys, uint64_t *hashes) {
#pragma omp parallel for
    for (int i = 0; i < n; i++)
        hashes[i] = scramble(keys[i]);
}
