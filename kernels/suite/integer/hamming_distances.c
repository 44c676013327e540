/* Differing bits between every query and every item. */
#include <stdint.h>

static uint32_t count_bits(uint32_t v) {
    v -= (v >> 1) & 0x55555555u;
    v = (v & 0x33333333u) + ((v >> 2) & 0x33333333u);
    return (((v + (v >> 4)) & 0x0f0f0f0fu) * 0x01010101u) >> 24;
}

void hamming_distances(int queries, int items, int words, const uint32_t *query, const uint32_t *item,
                       uint32_t *distance) {
#pragma omp parallel for
    for (int q = 0; q < queries; q++) {
        for (int i = 0; i < items; i++) {
            uint32_t bits = 0;
            for (int w = 0; w < words; w++)
                bits += count_bits(query[q * words + w] ^ item[i * words + w]);
            distance[q * items + i] = bits;
        }
    }
}
