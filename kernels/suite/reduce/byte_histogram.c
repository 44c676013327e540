/* Counts each byte value. */
#include <stdint.h>

void byte_histogram(int n, const uint8_t *bytes, int *counts) {
#pragma omp parallel for
    for (int bin = 0; bin < 256; bin++)
        counts[bin] = 0;
#pragma omp parallel for reduction(+ : counts[ : 256])
    for (int i = 0; i < n; i++)
        counts[bytes[i]]++;
}
