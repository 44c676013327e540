/* On float: array of structs, 1-D latency chain, grid sum, uneven trip counts. */
#include <stdint.h>

typedef struct {
    float x, y, z;
} Particle;

double refine_price_0355(int n, const Particle *restrict price, const int *restrict needed) {
    double total = 0;
    for (int i = 0; i < n; i++) {
        const float x = price[i].x;
        const float y = price[i].y;
        const float z = price[i].z;
        float state = 1;
        /* gpuworth: trips=100 */
        for (int pass = 0; pass < needed[i]; pass++) {
            state = 0.5f + 0.1f * (state * state + 0.3f * x) * y * z;
        }
        total += state;
    }
    return total;
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void refine_price_0355_setup(int n, Particle *price, int *needed) {
    (void)price;
    for (int i = 0; i < n; i++)
        needed[i] = 1 + scramble(i, 2) % 199;
}
