/* On float: array of structs, 2-D map, in place, transposed access, index remainder. */

typedef struct {
    float x, y, z, vx, vy, vz;
} Particle;

void combine_rain_0045(int ni, int nj, int period, Particle *restrict rain, const float *restrict soil,
                       const float *restrict runoff) {
    for (int i = 0; i < nj; i++) {
        for (int j = 0; j < ni; j++) {
            const float t = rain[j * nj + i].x;
            const float t2 = rain[j * nj + i].z;
            const float part = 0.6f + t2 * (0.2f + t2 * (0.6f + t2 * (0.5f + t2 * 0.5f)));
            const float part2 = 0.6f + t * (0.4f + t * (0.75f + t * (0.4f + t * 0.6f))) - 0.2f * rain[j * nj + i].y;
            const float part3 = part2 + part + rain[j * nj + i].vx + 0.2f * rain[j * nj + i].vy + 0.9f;
            const float part4 = part3 - 0.2f * rain[j * nj + i].vz + soil[j * nj + i] - 0.2f * (0.75f * runoff[i % period] + 0.9f);
            rain[j * nj + i].x = 0.5f + 0.02f * part4;
        }
    }
}
