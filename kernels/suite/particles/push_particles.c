/* One leapfrog step of particles in a harmonic trap. */
struct particle {
    float x, y, z, vx, vy, vz, charge, age;
};

void push_particles(int n, float dt, struct particle *particles) {
#pragma omp parallel for
    for (int i = 0; i < n; i++) {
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
}
