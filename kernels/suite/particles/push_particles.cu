#include "../device.cuh"

struct particle {
    float x, y, z, vx, vy, vz, charge, age;
};

KERNEL void push_particles_kernel(int n, float dt, struct particle *particles) {
    const int i = THREAD_X;
    if (i >= n)
        return;
    struct particle *p = &particles[i];
    const float kick = dt * p->charge * p->charge;
    p->vx -= kick * p->x;
    p->vy -= kick * p->y;
    p->vz -= kick * p->z;
    p->x += dt * p->vx;
    p->y += dt * p->vy;
    p->z += dt * p->vz;
    p->age += dt;
}
