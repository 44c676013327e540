/* On float: 1-D map, in place, index branch, libm, square root, division. */
#include <math.h>

void combine_a_0097(int n, const float *a, const float *b, const float *c, float *d) {
    for (int i = 0; i < n; i++) {
        const float t = b[i];
        d[i] = 0.5f * d[i] + 0.5f * (a[i] + t * t) * c[i];
    }
    for (int i = 0; i < n; i++) {
        float value;
        if (i > 0 && i < n - 1) {
            const float part = fabsf(logf(1.0f + sqrtf(d[i])) * a[i] - (0.25f * a[i] + 0.4f));
            value = part / b[i];
        } else {
            value = d[i];
        }
        d[i] = 0.5f + 0.15f * value;
    }
}
