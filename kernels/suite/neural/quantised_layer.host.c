#include "../host.h"

void quantised_layer(int batch, int inputs, int outputs, const uint8_t *in, const uint8_t *weight, int *out);

static void run_kernel(SuiteRun *run) {
    const int batch = run->size[0], inputs = run->size[1], outputs = run->size[2];
    INPUT(in, U8, batch * inputs, UNIFORM(0, 256));
    INPUT(weight, U8, outputs * inputs, BELL(0, 256));
    OUTPUT(out, I32, batch * outputs);
    if (run->mode == SUITE_CPU)
        quantised_layer(batch, inputs, outputs, in, weight, out);
    if (run->mode == SUITE_GPU)
        LAUNCH(quantised_layer_kernel, grid2(outputs, batch), batch, inputs, outputs, in, weight, out);
}

const SuiteKernel suite_kernel = {
    .name = "quantised_layer",
    .family = "matmul",
    .params = {"batch", "inputs", "outputs"},
    .sizes = {{2, 100, 40}, {1, 784, 256}, {16, 512, 300}, {4, 4096, 4096}, {200, 1500, 2000}},
    .run = run_kernel,
};
