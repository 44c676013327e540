/* On float: array of structs, 1-D map, in place, 1-D fold, grid maximum, triangular loop, all pairs. */
#include <math.h>

typedef struct {
    float x, y, z, vx;
} Particle;

float combine_a_0234(int n, float alpha, Particle *a, const float *b) {
    for (int i = 0; i < n; i++) {
        const float base = b[i];
        const float t = (float)fmin(base, 1.25f);
        const float part = 0.35f + t * (0.9f + t * (0.125f + t * (0.2f + t * 0.25f)));
        a[i].x = 0.4f + 0.2f * (0.125f * 0.125f * a[i].x + 0.4f + part) * base;
    }
    float peak = 0;
    for (int i = 0; i < n; i++) {
        float sum = 0;
        for (int j = 0; j <= i; j++) {
            const float t = a[j].y;
            const float part = 0.25f * (0.35f + t * (0.3f + t * (0.4f + t * 0.4f))) + 0.125f;
            const float part2 = a[j].x * (0.5f * part + 0.75f) + 0.75f * a[j].z + 0.9f * a[i].x + 0.25f;
            sum += part2 * a[i].y / a[i].z;
        }
        peak = fmaxf(peak, alpha * sum);
    }
    return peak;
}
