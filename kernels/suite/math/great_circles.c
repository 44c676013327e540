/* Kilometres between every pair from two lists of places, given in radians. */
#include <math.h>

void great_circles(int from, int to, const float *from_lat, const float *from_lon, const float *to_lat,
                   const float *to_lon, float *km) {
#pragma omp parallel for
    for (int i = 0; i < from; i++) {
        for (int j = 0; j < to; j++) {
            const float north = sinf(0.5f * (to_lat[j] - from_lat[i])),
                        east = sinf(0.5f * (to_lon[j] - from_lon[i]));
            const float h = north * north + cosf(from_lat[i]) * cosf(to_lat[j]) * east * east;
            km[i * to + j] = 12742.0f * atan2f(sqrtf(h), sqrtf(1.0f - h));
        }
    }
}
