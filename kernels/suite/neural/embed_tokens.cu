#include "../device.cuh"

KERNEL void embed_tokens_kernel(int tokens, int width, const int *token, const float *table,
                                const float *position, float *out) {
    const int i = THREAD_X, t = THREAD_Y;
    if (i >= width || t >= tokens)
        return;
    out[t * width + i] = table[token[t] * width + i] + position[t * width + i];
}
