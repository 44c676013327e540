/* On float: array of structs, 1-D fill, libm, 1-D map. */
#include <math.h>

typedef struct {
    float x, y, z;
} Particle;

void fill_input_0488(int n, Particle *input, const float *weights, float *hidden, float *bias) {
    for (int i = 0; i < n; i++) {
        const float t = 0.5f + 0.01f * (float)((i + 1) % 100);
        input[i].x = 0.3f + 0.6f * tanhf(t * (t + 0.6f));
    }
    for (int i = 0; i < n; i++) {
        const float x = input[i].x;
        const float y = input[i].y;
        const float z = input[i].z;
        const float this_weights = weights[i];
        hidden[i] = x * y * z + this_weights;
        bias[i] = y + z;
    }
}
