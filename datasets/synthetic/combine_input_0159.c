/* On float: array of structs, 1-D map, division. */

typedef struct {
    float x, y, z;
} Particle;

void combine_input_0159(int n, const Particle *restrict input, float *restrict weights,
                        float *restrict hidden, float *restrict bias) {
    for (int i = 0; i < n; i++) {
        const float x = input[i].x;
        const float y = input[i].y;
        const float base = 0.25f + x * (0.3f + x * (0.3f + x * 0.4f));
        const float t = 0.3f + 0.4f * base;
        weights[i] = 0.25f * base * y / (0.125f + t * (0.125f + t * 0.3f));
        hidden[i] = 0.5f * y + x;
    }
    for (int i = 0; i < n; i++) {
        bias[i] = weights[i] * input[i].x;
    }
}
