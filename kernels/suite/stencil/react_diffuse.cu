#include "../device.cuh"

static __device__ float five_point(const float *field, int at, int width) {
    return field[at - 1] + field[at + 1] + field[at - width] + field[at + width] - 4.0f * field[at];
}

KERNEL void react_diffuse_kernel(int width, int height, float feed, float decay, const float *u,
                                 const float *v, float *next_u, float *next_v) {
    const int x = THREAD_X + 1, y = THREAD_Y + 1;
    if (x >= width - 1 || y >= height - 1)
        return;
    const int at = y * width + x;
    const float reaction = u[at] * v[at] * v[at];
    next_u[at] = u[at] + 0.16f * five_point(u, at, width) - reaction + feed * (1.0f - u[at]);
    next_v[at] = v[at] + 0.08f * five_point(v, at, width) + reaction - (feed + decay) * v[at];
}
