/* On float: 2-D elimination, in place, a launch per pivot. */
#include <stdint.h>

static float transfer(float x, float y, float z) {
    const float t = 0.4f * (0.9f + x * (0.9f + x * 0.4f));
    const float part = 0.3f * (0.9f + t * (0.125f + t * (0.2f + t * 0.3f))) * (0.6f + y * (0.4f + y * (0.4f + y * (0.9f + y * 0.9f))));
    return part + 0.125f + z * (0.3f + z * (0.9f + z * 0.75f)) + x;
}

void eliminate_input_0220(int n, float *restrict input) {
    for (int k = 0; k < n - 1; k++) {
        for (int i = k + 1; i < n; i++) {
            input[i * n + k] = 0.5f + 0.1f * input[i * n + k] / input[k * n + k];
        }
        for (int i = k + 1; i < n; i++) {
            for (int j = k + 1; j < i + 1; j++) {
                const float part = transfer(input[i * n + k], input[j * n + k], input[i * n + j]);
                input[i * n + j] = 0.5f + 0.02f * part;
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void eliminate_input_0220_setup(int n, float *input) {
    for (int i = 0; i < n * n; i++)
        input[i] = 0.5 + scramble(i, 10) / 4294967296.0;
}
