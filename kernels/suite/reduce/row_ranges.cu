#include "../device.cuh"

KERNEL void row_ranges_kernel(int rows, int cols, const short *samples, int *lowest, int *highest) {
    const int i = THREAD_X;
    if (i >= rows)
        return;
    int low = 32767, high = -32768;
    for (int j = 0; j < cols; j++) {
        const int sample = samples[i * cols + j];
        low = sample < low ? sample : low;
        high = sample > high ? sample : high;
    }
    lowest[i] = low;
    highest[i] = high;
}
