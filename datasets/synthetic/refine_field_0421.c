/* On float: short outer loop, array of structs, 2-D latency chain. */
#include <math.h>

typedef struct {
    float x, y, z;
} Particle;

void refine_field_0421(int channels, int n, int passes, float alpha, const Particle *restrict field,
                       float *restrict charge) {
    for (int i = 0; i < channels; i++) {
        for (int j = 0; j < n; j++) {
            const float x = field[i * n + j].x;
            const float y = field[i * n + j].y;
            const float z = field[i * n + j].z;
            float state = 1;
            for (int pass = 0; pass < passes; pass++) {
                state = 0.1f + 0.3f * ((float)fmin(state, 1.25f) + 0.25f * x + y + z);
            }
            charge[i * n + j] += alpha * state;
        }
    }
}
