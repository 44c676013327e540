/* A block cipher of additions, rotations and exclusive ors, in place. */
#include <stdint.h>

void encrypt_blocks(int blocks, int rounds, const uint32_t *round_key, uint32_t *text) {
#pragma omp parallel for
    for (int b = 0; b < blocks; b++) {
        uint32_t left = text[2 * b], right = text[2 * b + 1];
        for (int r = 0; r < rounds; r++) {
            left = (((left >> 8) | (left << 24)) + right) ^ round_key[r];
            right = ((right << 3) | (right >> 29)) ^ left;
        }
        text[2 * b] = left;
        text[2 * b + 1] = right;
    }
}
