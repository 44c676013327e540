#include "../device.cuh"

static __device__ unsigned count_bits(unsigned v) {
    v -= (v >> 1) & 0x55555555u;
    v = (v & 0x33333333u) + ((v >> 2) & 0x33333333u);
    return (((v + (v >> 4)) & 0x0f0f0f0fu) * 0x01010101u) >> 24;
}

KERNEL void hamming_distances_kernel(int queries, int items, int words, const unsigned *query,
                                     const unsigned *item, unsigned *distance) {
    const int i = THREAD_X, q = THREAD_Y;
    if (i >= items || q >= queries)
        return;
    unsigned bits = 0;
    for (int w = 0; w < words; w++)
        bits += count_bits(query[q * words + w] ^ item[i * words + w]);
    distance[q * items + i] = bits;
}
