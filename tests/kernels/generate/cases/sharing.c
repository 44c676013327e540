/* kernels: 3. One array under two names. */
#include "../case.h"

void subject(int n, float *pairs, const float *in, float *out) {
    float *real = pairs, *imaginary = pairs + 1;
    for (int i = 0; i < n; i++) {
        real[2 * i] += imaginary[2 * i];
        imaginary[2 * i] *= 2;
    }
    keep(0);
    for (int i = 0; i < n; i++)
        out[i] = in[i] + 1;
    for (int i = 0; i < n; i++)
        pairs[i] -= in[i];
}

void in_place(int n, float *pairs, float *x) {
    subject(n, pairs, x, x);
}

void exercise(void (*version)(void), int n) {
    float *x = floats(n);
    CALL(n, floats(2 * n), x, x);
}
