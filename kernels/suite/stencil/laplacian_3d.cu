#include "../device.cuh"

KERNEL void laplacian_3d_kernel(int nx, int ny, int nz, const float *__restrict__ u,
                                float *__restrict__ out) {
    const int x = THREAD_X + 1, y = THREAD_Y + 1, z = THREAD_Z + 1;
    if (x >= nx - 1 || y >= ny - 1 || z >= nz - 1)
        return;
    const int at = (z * ny + y) * nx + x;
    out[at] =
        u[at - 1] + u[at + 1] + u[at - nx] + u[at + nx] + u[at - nx * ny] + u[at + nx * ny] - 6.0f * u[at];
}
