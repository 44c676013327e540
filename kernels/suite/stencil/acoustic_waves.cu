#include "../device.cuh"

KERNEL void acoustic_waves_velocity(int nx, int ny, float courant, const float *p, float *vx, float *vy) {
    const int x = THREAD_X + 1, y = THREAD_Y + 1;
    if (x >= nx || y >= ny)
        return;
    vx[y * nx + x] -= courant * (p[y * nx + x] - p[y * nx + x - 1]);
    vy[y * nx + x] -= courant * (p[y * nx + x] - p[(y - 1) * nx + x]);
}

KERNEL void acoustic_waves_pressure(int nx, int ny, float courant, const float *vx, const float *vy,
                                    float *p) {
    const int x = THREAD_X + 1, y = THREAD_Y + 1;
    if (x >= nx - 1 || y >= ny - 1)
        return;
    p[y * nx + x] -= courant * (vx[y * nx + x + 1] - vx[y * nx + x] + vy[(y + 1) * nx + x] - vy[y * nx + x]);
}
