#include "../device.cuh"

KERNEL void sobel_edges_kernel(int width, int height, const unsigned char *__restrict__ in,
                               unsigned char *__restrict__ out) {
    const int x = THREAD_X + 1, y = THREAD_Y + 1;
    if (x >= width - 1 || y >= height - 1)
        return;
    const unsigned char *up = &in[(y - 1) * width], *row = &in[y * width], *down = &in[(y + 1) * width];
    const int gx = up[x + 1] + 2 * row[x + 1] + down[x + 1] - up[x - 1] - 2 * row[x - 1] - down[x - 1];
    const int gy = down[x - 1] + 2 * down[x] + down[x + 1] - up[x - 1] - 2 * up[x] - up[x + 1];
    const int strength = (abs(gx) + abs(gy)) / 2;
    out[y * width + x] = (unsigned char)(strength > 255 ? 255 : strength);
}
