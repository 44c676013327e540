/* On double: array of structs, 1-D map. */

typedef struct {
    double x, y, z;
} Particle;

void combine_rain_0472(int n, const Particle *restrict rain, const double *restrict soil,
                       double *restrict runoff, double *restrict slope, double *restrict moisture) {
    for (int i = 0; i < n; i++) {
        const double x = rain[i].x;
        const double y = rain[i].y;
        const double this_soil = soil[i];
        runoff[i] = x * y * this_soil;
        slope[i] = y + this_soil;
        moisture[i] = this_soil * x;
    }
}
