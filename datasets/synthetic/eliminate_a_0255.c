/* On float: 2-D elimination, in place, a launch per pivot, data branch. */
#include <math.h>
#include <stdint.h>

void eliminate_a_0255(int n, float *restrict a, const float *restrict b) {
    for (int k = 0; k < n - 1; k++) {
        for (int i = k + 1; i < n; i++) {
            a[i * n + k] = 0.5f + 0.1f * a[i * n + k] / a[k * n + k];
        }
        for (int i = k + 1; i < n; i++) {
            for (int j = k + 1; j < n; j++) {
                float value;
                if (b[i * n + j] > 1.1f) {
                    value = fmaxf(a[i * n + k] * a[k * n + j], a[i * n + j]);
                } else {
                    value = a[i * n + k];
                }
                a[i * n + j] = 0.5f + 0.3f * value;
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void eliminate_a_0255_setup(int n, float *a, float *b) {
    for (int i = 0; i < n * n; i++)
        a[i] = 0.5 + scramble(i, 10) / 4294967296.0;
    for (int i = 0; i < n * n; i++)
        b[i] = 0.5 + scramble(i, 11) / 4294967296.0;
}
