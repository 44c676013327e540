#include "../device.cuh"

KERNEL void median_filter_kernel(int width, int height, const unsigned char *in, unsigned char *out) {
    const int x = THREAD_X + 1, y = THREAD_Y + 1;
    if (x >= width - 1 || y >= height - 1)
        return;
    unsigned char window[9];
    for (int k = 0; k < 9; k++)
        window[k] = in[(y + k / 3 - 1) * width + x + k % 3 - 1];
    for (int i = 0; i < 5; i++) {
        for (int j = i + 1; j < 9; j++) {
            if (window[j] < window[i]) {
                const unsigned char smaller = window[j];
                window[j] = window[i];
                window[i] = smaller;
            }
        }
    }
    out[y * width + x] = window[4];
}
