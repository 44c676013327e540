#include "../device.cuh"

KERNEL void modular_powers_kernel(int n, const unsigned *base, const unsigned *exponent,
                                  const unsigned *modulus, unsigned *power) {
    const int i = THREAD_X;
    if (i >= n)
        return;
    unsigned long long result = 1, square = base[i];
    for (int bit = 0; bit < 32; bit++) {
        if ((exponent[i] >> bit) & 1u)
            result = result * square % modulus[i];
        square = square * square % modulus[i];
    }
    power[i] = (unsigned)result;
}
