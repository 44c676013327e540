/* On float: 1-D sliding window, libm, division. */
#include <math.h>

static float mix(float x, float y) {
    return tanhf(x / y);
}

void filter_a_0430(int n, int taps, float alpha, const float *restrict a, const float *restrict b,
                   float *restrict c) {
    for (int i = 0; i < n - taps + 1; i++) {
        float sum = 0;
        for (int di = 0; di < taps; di++) {
            sum += mix(a[i + di], b[di]);
        }
        c[i] = alpha * sum;
    }
}
