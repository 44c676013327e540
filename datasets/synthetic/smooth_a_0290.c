/* On float: time steps, 3-D stencil, libm. */
#include <math.h>
#include <stdint.h>

void smooth_a_0290(int n, int steps, float *a, const float *b, const float *c, float *d, const float *e) {
    for (int step = 0; step < steps; step++) {
        for (int i = 2; i < n - 2; i++) {
            for (int j = 2; j < n - 2; j++) {
                for (int k = 2; k < n - 2; k++) {
                    const int at = (i * n + j) * n + k;
                    const float part = a[((i - 2) * n + j) * n + k] + 2.0f * a[((i - 1) * n + j) * n + k];
                    const float part2 = part + a[(i * n + j - 2) * n + k] + 2.0f * a[(i * n + j - 1) * n + k];
                    const float part3 = part2 + a[(i * n + j) * n + k - 2] + 2.0f * a[(i * n + j) * n + k - 1];
                    const float part4 = part3 + 2.0f * a[(i * n + j) * n + k + 1] + a[(i * n + j) * n + k + 2];
                    const float part5 = part4 + 2.0f * a[(i * n + j + 1) * n + k] + a[(i * n + j + 2) * n + k];
                    const float part6 = part5 + 2.0f * a[((i + 1) * n + j) * n + k] + a[((i + 2) * n + j) * n + k];
                    const float here = a[at];
                    const float part7 = (float)tanh((here + 0.01f * (part6 - 18.0f * here)) * b[i]);
                    d[at] = 0.5f + 0.5f * (float)fabs(part7 - 0.25f * c[j]);
                }
            }
        }
        for (int i = 2; i < n - 2; i++) {
            for (int j = 2; j < n - 2; j++) {
                for (int k = 2; k < n - 2; k++) {
                    const int at = (i * n + j) * n + k;
                    const float part = d[((i - 2) * n + j) * n + k] + 2.0f * d[((i - 1) * n + j) * n + k];
                    const float part2 = part + d[(i * n + j - 2) * n + k] + 2.0f * d[(i * n + j - 1) * n + k];
                    const float part3 = part2 + d[(i * n + j) * n + k - 2] + 2.0f * d[(i * n + j) * n + k - 1];
                    const float part4 = part3 + 2.0f * d[(i * n + j) * n + k + 1] + d[(i * n + j) * n + k + 2];
                    const float part5 = part4 + 2.0f * d[(i * n + j + 1) * n + k] + d[(i * n + j + 2) * n + k];
                    const float part6 = part5 + 2.0f * d[((i + 1) * n + j) * n + k] + d[((i + 2) * n + j) * n + k];
                    const float t = (part6 + d[at]) * (1.0f / 19);
                    const float gap = 0.9f + t * (0.25f + t * 0.3f) - e[at];
                    a[at] = 0.5f + 0.25f * gap * gap;
                }
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void smooth_a_0290_setup(int n, int steps, float *a, float *b, float *c, float *d, float *e) {
    (void)steps, (void)b, (void)c;
    for (int i = 0; i < n * n * n; i++)
        a[i] = 0.5 + scramble(i, 10) / 4294967296.0;
    for (int i = 0; i < n * n * n; i++)
        d[i] = 0.5 + scramble(i, 13) / 4294967296.0;
    for (int i = 0; i < n * n * n; i++)
        e[i] = 0.5 + scramble(i, 14) / 4294967296.0;
}
