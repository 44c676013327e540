/* On float: 1-D sliding window, stride 2, much arithmetic. */
#include <math.h>

#define TAPS 5

static float mix(float x, float y) {
    const float base = y * (y + 0.35f);
    const float t = 0.4f + 0.5f * 0.75f * base;
    const float t2 = 0.25f + t * (0.35f + t * 0.4f);
    const float part = 0.75f + t2 * (0.35f + t2 * (0.5f + t2 * (0.3f + t2 * 0.4f)));
    const float part2 = fminf(x, 1.25f) + 0.6f * (0.75f * part + 0.2f) + 0.3f * base;
    return part2 + 0.3f * part;
}

void filter_density_0028(int n, const float *density, const float *pressure, float *flux) {
    for (int i = 0; i < (n - TAPS) / 2; i++) {
        float sum = 0;
        for (int di = 0; di < TAPS; di++) {
            sum += mix(density[2 * i + di], pressure[di]);
        }
        flux[i] = sum;
    }
}
