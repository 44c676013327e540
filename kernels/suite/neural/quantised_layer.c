/* A fully connected layer on bytes, with integer sums. */
#include <stdint.h>

void quantised_layer(int batch, int inputs, int outputs, const uint8_t *in, const uint8_t *weight, int *out) {
#pragma omp parallel for
    for (int b = 0; b < batch; b++) {
        for (int o = 0; o < outputs; o++) {
            int sum = 0;
            for (int i = 0; i < inputs; i++)
                sum += in[b * inputs + i] * (weight[o * inputs + i] - 128);
            out[b * outputs + o] = sum;
        }
    }
}
