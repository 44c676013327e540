/* On float: time steps, swapped buffers, 2-D stencil, square root. */
#include <math.h>
#include <stdint.h>

void smooth_a_0434(int n, int steps, float *a, float *next_a, const float *b) {
    for (int step = 0; step < steps; step++) {
        for (int i = 2; i < n - 2; i++) {
            for (int j = 2; j < n - 2; j++) {
                const float part = a[(i - 2) * n + j] + 2.0f * a[(i - 1) * n + j] + a[i * n + j - 2];
                const float part2 = part + 2.0f * a[i * n + j - 1] + 2.0f * a[i * n + j + 1] + a[i * n + j + 2];
                const float around = part2 + 2.0f * a[(i + 1) * n + j] + a[(i + 2) * n + j];
                const float here = a[i * n + j];
                next_a[i * n + j] = (float)sqrt(here + 0.01f * (around - 12.0f * here) + 0.9f * b[i]) - 0.4f;
            }
        }
        float *spare = a;
        a = next_a;
        next_a = spare;
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void smooth_a_0434_setup(int n, int steps, float *a, float *next_a, float *b) {
    (void)steps, (void)b;
    for (int i = 0; i < n * n; i++)
        a[i] = 0.5 + scramble(i, 10) / 4294967296.0;
    for (int i = 0; i < n * n; i++)
        next_a[i] = 0.5 + scramble(i, 11) / 4294967296.0;
}
