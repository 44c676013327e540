/* On double: array of structs, 2-D map, in place, transposed access, index remainder. */

typedef struct {
    double x, y, z, vx, vy, vz;
} Particle;

void combine_rain_0045(int ni, int nj, int period, Particle *restrict rain, const double *restrict soil,
                       const double *restrict runoff) {
    for (int i = 0; i < nj; i++) {
        for (int j = 0; j < ni; j++) {
            const double t = rain[j * nj + i].x;
            const double t2 = rain[j * nj + i].z;
            const double part = 0.6 + t * (0.4 + t * (0.75 + t * (0.4 + t * 0.6))) - 0.2 * rain[j * nj + i].y;
            const double part2 = part + 0.6 + t2 * (0.2 + t2 * (0.6 + t2 * (0.5 + t2 * 0.5)));
            const double part3 = part2 + rain[j * nj + i].vx + 0.2 * rain[j * nj + i].vy + 0.9;
            const double part4 = part3 - 0.2 * rain[j * nj + i].vz + soil[j * nj + i] - 0.2 * (0.75 * runoff[i % period] + 0.9);
            rain[j * nj + i].x = 0.5 + 0.02 * part4;
        }
    }
}
