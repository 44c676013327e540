/* Driven, damped pendulums by the midpoint method; the drive is too weak for chaos. */
#include <math.h>

static double swing(double angle, double speed, double torque) {
    return torque - 0.1 * speed - sin(angle);
}

void swing_pendulums(int n, int steps, double dt, const double *start, const double *torque, double *end) {
#pragma omp parallel for
    for (int i = 0; i < n; i++) {
        double angle = start[i], speed = 0.0;
        for (int t = 0; t < steps; t++) {
            const double mid_angle = angle + 0.5 * dt * speed;
            const double mid_speed = speed + 0.5 * dt * swing(angle, speed, torque[i]);
            angle += dt * mid_speed;
            speed += dt * swing(mid_angle, mid_speed, torque[i]);
        }
        end[i] = angle;
    }
}
