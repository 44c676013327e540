#include "../device.cuh"

KERNEL void rgb_to_grey_kernel(int width, int height, const unsigned char *pixels, unsigned char *grey) {
    const int x = THREAD_X, y = THREAD_Y;
    if (x >= width || y >= height)
        return;
    const unsigned char *rgb = &pixels[3 * (y * width + x)];
    grey[y * width + x] = (unsigned char)((77 * rgb[0] + 150 * rgb[1] + 29 * rgb[2]) >> 8);
}
