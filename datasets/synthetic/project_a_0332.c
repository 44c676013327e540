/* On float: short outer loop, 3-D fold, libm. */
#include <math.h>

#define CHANNELS 5

static float response_of(float x, float y) {
    return tanhf(x) * y;
}

void project_a_0332(int n, int m, const float *a, float *b, const float *c) {
    for (int i = 0; i < CHANNELS; i++) {
        for (int j = 0; j < n; j++) {
            b[i * n + j] *= 0.5f;
            for (int k = 0; k < m; k++) {
                b[i * n + j] += response_of(a[(i * n + j) * m + k], c[k]);
            }
        }
    }
}
