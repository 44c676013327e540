#include "../device.cuh"

KERNEL void quantised_layer_kernel(int batch, int inputs, int outputs, const unsigned char *in,
                                   const unsigned char *weight, int *out) {
    const int o = THREAD_X, b = THREAD_Y;
    if (o >= outputs || b >= batch)
        return;
    int sum = 0;
    for (int i = 0; i < inputs; i++)
        sum += in[b * inputs + i] * (weight[o * inputs + i] - 128);
    out[b * outputs + o] = sum;
}
