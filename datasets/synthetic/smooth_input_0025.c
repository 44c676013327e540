/* On float: 3-D stencil, grid sum, transposed access, libm. */
#include <math.h>
#include <stdint.h>

double smooth_input_0025(int n, const float *input, const float *weights) {
    double total = 0;
    for (int i = 4; i < n - 4; i++) {
        for (int j = 4; j < n - 4; j++) {
            for (int k = 4; k < n - 4; k++) {
                const int at = (i * n + j) * n + k;
                const float part = input[((i - 4) * n + j) * n + k] + input[((i - 3) * n + j) * n + k];
                const float part2 = part + input[((i - 2) * n + j) * n + k] + input[((i - 1) * n + j) * n + k];
                const float part3 = part2 + input[(i * n + j - 4) * n + k] + input[(i * n + j - 3) * n + k];
                const float part4 = part3 + input[(i * n + j - 2) * n + k] + input[(i * n + j - 1) * n + k];
                const float part5 = part4 + input[(i * n + j) * n + k - 4] + input[(i * n + j) * n + k - 3];
                const float part6 = part5 + input[(i * n + j) * n + k - 2] + input[(i * n + j) * n + k - 1];
                const float part7 = part6 + input[(i * n + j) * n + k + 1] + input[(i * n + j) * n + k + 2];
                const float part8 = part7 + input[(i * n + j) * n + k + 3] + input[(i * n + j) * n + k + 4];
                const float part9 = part8 + input[(i * n + j + 1) * n + k] + input[(i * n + j + 2) * n + k];
                const float part10 = part9 + input[(i * n + j + 3) * n + k] + input[(i * n + j + 4) * n + k];
                const float part11 = part10 + input[((i + 1) * n + j) * n + k] + input[((i + 2) * n + j) * n + k];
                const float part12 = part11 + input[((i + 3) * n + j) * n + k] + input[((i + 4) * n + j) * n + k];
                const float t = (part12 + input[at]) * (1.0f / 25);
                total += 1.0f / (1.0f + expf(-t * t)) + weights[(i * n + k) * n + j];
            }
        }
    }
    return total;
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void smooth_input_0025_setup(int n, float *input, float *weights) {
    for (int i = 0; i < n * n * n; i++)
        input[i] = 0.5 + scramble(i, 10) / 4294967296.0;
    for (int i = 0; i < n * n * n; i++)
        weights[i] = 0.5 + scramble(i, 11) / 4294967296.0;
}
