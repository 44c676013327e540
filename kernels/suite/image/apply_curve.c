/* Maps every byte through a table. */
#include <stdint.h>

void apply_curve(int n, const uint8_t *curve, const uint8_t *in, uint8_t *out) {
#pragma omp parallel for
    for (int i = 0; i < n; i++)
        out[i] = curve[in[i]];
}
