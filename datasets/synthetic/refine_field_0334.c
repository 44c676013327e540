/* On double: array of structs, 1-D latency chain, uneven trip counts, square root, division, 1-D fold. */
#include <math.h>
#include <stdint.h>

typedef struct {
    double x, y, z, vx;
} Particle;

static double shape(double x) {
    const double amount = 1.0 / sqrt(0.6 * (0.5 + x * (0.125 + x * (0.125 + x * 0.9))) + 0.3);
    return amount / (1.0 + amount);
}

void refine_field_0334(int n, int m, const Particle *field, const double *charge, const int *needed,
                       double *potential, const double *current, const double *force, double *mass) {
    for (int i = 0; i < n; i++) {
        const double x = field[i].x;
        const double this_charge = charge[i];
        double state = 1;
        /* gpuworth: trips=100 */
        for (int pass = 0; pass < needed[i]; pass++) {
            state = 0.5 + 0.2 * (shape(state) + 0.3 * x) * this_charge;
        }
        potential[i] += state;
    }
    for (int i = 0; i < m; i++) {
        double sum = 0;
        for (int j = 0; j < n; j++) {
            sum += potential[j] / current[j * m + i];
        }
        mass[i] += sum + force[i];
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void refine_field_0334_setup(int n, int m, Particle *field, double *charge, int *needed, double *potential,
                             double *current, double *force, double *mass) {
    (void)m, (void)field, (void)charge, (void)potential, (void)current, (void)force, (void)mass;
    for (int i = 0; i < n; i++)
        needed[i] = 1 + scramble(i, 3) % 199;
}
