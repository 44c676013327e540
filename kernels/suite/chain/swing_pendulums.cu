#include "../device.cuh"

static __device__ double swing(double angle, double speed, double torque) {
    return torque - 0.1 * speed - sin(angle);
}

KERNEL void swing_pendulums_kernel(int n, int steps, double dt, const double *start, const double *torque,
                                   double *end) {
    const int i = THREAD_X;
    if (i >= n)
        return;
    double angle = start[i], speed = 0.0;
    for (int t = 0; t < steps; t++) {
        const double mid_angle = angle + 0.5 * dt * speed;
        const double mid_speed = speed + 0.5 * dt * swing(angle, speed, torque[i]);
        angle += dt * mid_speed;
        speed += dt * swing(mid_angle, mid_speed, torque[i]);
    }
    end[i] = angle;
}
