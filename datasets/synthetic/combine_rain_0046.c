/* On double: array of structs, 1-D map, in place, libm. */
#include <math.h>

typedef struct {
    double x, y, z;
} Particle;

void combine_rain_0046(int n, Particle *restrict rain, const double *restrict soil,
                       const double *restrict runoff) {
    for (int i = 0; i < n; i++) {
        const double x = rain[i].x;
        const double y = rain[i].y;
        const double z = rain[i].z;
        const double this_soil = soil[i];
        const double this_runoff = runoff[i];
        rain[i].x = 0.2 + 0.15 * (pow(x + y, 0.75) + z + this_soil + this_runoff);
        rain[i].y = 0.5 + 0.3 * y * z;
        rain[i].z = 0.4 + 0.4 * z * this_soil;
    }
}
