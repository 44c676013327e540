/* On float: array of structs, 1-D map, square root, division. */
#include <math.h>

typedef struct {
    float x, y;
} Particle;

void combine_field_0009(int n, float alpha, const Particle *field, float *charge) {
    for (int i = 0; i < n; i++) {
        const float t = field[i].x;
        const float amount = sqrtf(0.125f + t * (0.4f + t * (0.4f + t * 0.5f)));
        charge[i] = alpha * amount / (1.0f + amount);
    }
}
