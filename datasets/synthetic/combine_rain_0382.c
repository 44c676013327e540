/* On float: 2-D map, transposed access, upsampling, libm. */
#include <math.h>

static float transfer(float x, float y, float z) {
    return 1.0f + 0.5f * cosf(x + y) + z;
}

void combine_rain_0382(int ni, int nj, const float *rain, const float *soil, const float *runoff,
                       float *slope) {
    for (int i = 0; i < nj; i++) {
        for (int j = 0; j < ni; j++) {
            const float part = transfer(rain[j * nj + i], soil[i], runoff[(j / 2) * nj + i / 2]);
            slope[j * nj + i] = part;
        }
    }
}
