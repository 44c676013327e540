#include "../device.cuh"

struct sphere {
    float x, y, z, size;
};

KERNEL void cast_rays_kernel(int rays, int spheres, const float *slope_x, const float *slope_y,
                             const struct sphere *scene, float *depth) {
    const int r = THREAD_X;
    if (r >= rays)
        return;
    const float dz = 1.0f / sqrtf(slope_x[r] * slope_x[r] + slope_y[r] * slope_y[r] + 1.0f);
    const float dx = slope_x[r] * dz, dy = slope_y[r] * dz;
    float nearest = 4.0f;
    for (int s = 0; s < spheres; s++) {
        const struct sphere ball = scene[s];
        const float along = ball.x * dx + ball.y * dy + ball.z * dz;
        const float inside = along * along + 0.06f * ball.size * ball.size -
                             (ball.x * ball.x + ball.y * ball.y + ball.z * ball.z);
        if (inside > 0.0f && along > 0.0f) {
            const float hit = along - sqrtf(inside);
            if (hit < nearest)
                nearest = hit;
        }
    }
    depth[r] = nearest;
}
