#include "../device.cuh"

KERNEL void alpha_blend_kernel(int pixels, const unsigned char *front, const unsigned char *back,
                               unsigned char *out) {
    const int c = THREAD_X % 3, p = THREAD_X / 3;
    if (p >= pixels)
        return;
    const int alpha = front[4 * p + 3];
    out[3 * p + c] = (unsigned char)((alpha * front[4 * p + c] + (255 - alpha) * back[3 * p + c]) / 255);
}
