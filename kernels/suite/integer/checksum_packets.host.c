#include "../host.h"

void checksum_packets(int packets, int length, const uint8_t *data, uint32_t *checksum);

static void run_kernel(SuiteRun *run) {
    const int packets = run->size[0], length = run->size[1];
    INPUT(data, U8, packets * length, UNIFORM(0, 256));
    OUTPUT(checksum, U32, packets);
    if (run->mode == SUITE_CPU)
        checksum_packets(packets, length, data, checksum);
    if (run->mode == SUITE_GPU)
        LAUNCH(checksum_packets_kernel, grid1(packets), packets, length, data, checksum);
}

const SuiteKernel suite_kernel = {
    .name = "checksum_packets",
    .family = "crc",
    .params = {"packets", "length"},
    .sizes = {{10, 40}, {100, 128}, {300, 1500}, {60000, 64}, {20000, 1000}},
    .run = run_kernel,
};
