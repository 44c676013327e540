/* On float: array of structs, 1-D map. */

typedef struct {
    float x, y, z;
} Particle;

void combine_input_0138(int n, const Particle *restrict input, float *restrict weights) {
    for (int i = 0; i < n; i++) {
        weights[i] = input[i].x + input[i].y + 0.3f * input[i].z;
    }
}
