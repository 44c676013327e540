/* On float: array of structs, 1-D latency chain, in place. */

#define PASSES 8

typedef struct {
    float x, y;
} Particle;

void refine_a_0506(int n, Particle *restrict a) {
    for (int i = 0; i < n; i++) {
        const float x = a[i].x;
        const float y = a[i].y;
        float state = 1;
        for (int pass = 0; pass < PASSES; pass++) {
            state = 0.3f * (0.9f * state + 0.35f + x + y);
        }
        a[i].x = state;
    }
}
