#include "../device.cuh"

KERNEL void encrypt_blocks_kernel(int blocks, int rounds, const unsigned *round_key, unsigned *text) {
    const int b = THREAD_X;
    if (b >= blocks)
        return;
    unsigned left = text[2 * b], right = text[2 * b + 1];
    for (int r = 0; r < rounds; r++) {
        left = (((left >> 8) | (left << 24)) + right) ^ round_key[r];
        right = ((right << 3) | (right >> 29)) ^ left;
    }
    text[2 * b] = left;
    text[2 * b + 1] = right;
}
