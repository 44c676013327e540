/* The CRC-32 of each packet, a bit at a time. */
#include <stdint.h>

void checksum_packets(int packets, int length, const uint8_t *data, uint32_t *checksum) {
#pragma omp parallel for
    for (int p = 0; p < packets; p++) {
        uint32_t crc = 0xffffffffu;
        for (int i = 0; i < length; i++) {
            crc ^= data[p * length + i];
            for (int bit = 0; bit < 8; bit++)
                crc = (crc >> 1) ^ (0xedb88320u & (0u - (crc & 1u)));
        }
        checksum[p] = ~crc;
    }
}
