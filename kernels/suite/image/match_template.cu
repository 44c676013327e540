#include "../device.cuh"

enum { PATCH = 16 };

KERNEL void match_template_kernel(int width, int height, const unsigned char *image,
                                  const unsigned char *patch, int *score) {
    const int x = THREAD_X, y = THREAD_Y;
    if (x >= width || y >= height)
        return;
    int sum = 0;
    for (int v = 0; v < PATCH; v++)
        for (int u = 0; u < PATCH; u++)
            sum += abs(image[(y + v) * (width + PATCH - 1) + x + u] - patch[v * PATCH + u]);
    score[y * width + x] = sum;
}
