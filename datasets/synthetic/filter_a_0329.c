/* On float: 1-D sliding window, 1-D fold, inner maximum, all pairs, division. */
#include <math.h>

#define TAPS 4

void filter_a_0329(int n, float alpha, const float *a, const float *b, float *c, float *d) {
    for (int i = 0; i < n - TAPS + 1; i++) {
        float sum = 0;
        for (int di = 0; di < TAPS; di++) {
            sum += a[i + di] * b[di];
        }
        c[i] = alpha * sum;
    }
    for (int i = 0; i < n; i++) {
        float best = 0;
        for (int j = 0; j < n; j++) {
            best = fmaxf(best, c[j] / c[i]);
        }
        d[i] = 0.75f * d[i] + 0.25f * best;
    }
}
