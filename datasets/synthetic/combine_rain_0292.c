/* On double: array of structs, 1-D map, grid maximum, libm. */
#include <math.h>

typedef struct {
    double x, y, z;
} Particle;

static double shape(double x, double y, double z) {
    return exp(-x) + 0.25 * y + 0.2 * z;
}

double combine_rain_0292(int n, const Particle *rain, double *soil) {
    double peak = 0;
    for (int i = 0; i < n; i++) {
        const double x = rain[i].x;
        const double y = rain[i].y;
        const double z = rain[i].z;
        peak = fmax(peak, shape(x, y, z));
        soil[i] = y + z;
    }
    return peak;
}
