#include "../device.cuh"

KERNEL void checksum_packets_kernel(int packets, int length, const unsigned char *data, unsigned *checksum) {
    const int p = THREAD_X;
    if (p >= packets)
        return;
    unsigned crc = 0xffffffffu;
    for (int i = 0; i < length; i++) {
        crc ^= data[p * length + i];
        for (int bit = 0; bit < 8; bit++)
            crc = (crc >> 1) ^ (0xedb88320u & (0u - (crc & 1u)));
    }
    checksum[p] = ~crc;
}
