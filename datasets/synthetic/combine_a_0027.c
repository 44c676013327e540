/* On float: short inner loop, 2-D map. */
#include <math.h>

void combine_a_0027(int n, int width, const float *restrict a, const float *restrict b, float *restrict c) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < width; j++) {
            const int at = i * width + j;
            const float t = b[j];
            c[at] = fmaxf(a[at], t * t);
        }
    }
}
