/* base ^ exponent mod modulus, by repeated squaring. */
#include <stdint.h>

void modular_powers(int n, const uint32_t *base, const uint32_t *exponent, const uint32_t *modulus,
                    uint32_t *power) {
#pragma omp parallel for
    for (int i = 0; i < n; i++) {
        uint64_t result = 1, square = base[i];
        for (int bit = 0; bit < 32; bit++) {
            if ((exponent[i] >> bit) & 1u)
                result = result * square % modulus[i];
            square = square * square % modulus[i];
        }
        power[i] = (uint32_t)result;
    }
}
