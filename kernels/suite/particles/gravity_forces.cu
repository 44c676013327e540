#include "../device.cuh"

KERNEL void gravity_forces_kernel(int n, const float *x, const float *y, const float *z, const float *mass,
                                  float *ax, float *ay, float *az) {
    const int i = THREAD_X;
    if (i >= n)
        return;
    float sx = 0.0f, sy = 0.0f, sz = 0.0f;
    for (int j = 0; j < n; j++) {
        const float dx = x[j] - x[i], dy = y[j] - y[i], dz = z[j] - z[i];
        const float inverse = 1.0f / sqrtf(dx * dx + dy * dy + dz * dz + 0.01f);
        const float pull = mass[j] * inverse * inverse * inverse;
        sx += pull * dx;
        sy += pull * dy;
        sz += pull * dz;
    }
    ax[i] = sx;
    ay[i] = sy;
    az[i] = sz;
}
