/* On float: array of structs, 1-D map, grid sum. */

typedef struct {
    float x, y, z, vx, vy, vz;
} Particle;

double combine_a_0337(int n, float alpha, const Particle *restrict a, const float *restrict b,
                      const float *restrict c) {
    double total = 0;
    for (int i = 0; i < n; i++) {
        const float part = (a[i].x + a[i].y + a[i].z) * a[i].vx - 0.2f * a[i].vy - 0.2f * a[i].vz;
        total += alpha * (part * b[i] + c[i]);
    }
    return total;
}
