/* On double: short outer loop, time steps, 3-D map, transposed access, data branch, square root. */
#include <math.h>

void combine_field_0094(int channels, int n, int m, int steps, double *field, const double *charge,
                        const double *potential, const double *current, double *force, double *mass,
                        const double *spin, double *strain) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < channels; i++) {
            for (int j = 0; j < m; j++) {
                for (int k = 0; k < n; k++) {
                    const int at = (i * n + k) * m + j;
                    double value;
                    if (current[at] > 1.0) {
                        const double base = field[at];
                        const double t = potential[at];
                        const double part = base * (base + 0.6) + charge[at] + 0.125 + t * (0.4 + t * (0.6 + t * 0.5));
                        value = part * base;
                    } else {
                        value = field[at];
                    }
                    force[at] = 0.5 + 0.05 * value;
                }
            }
        }
        for (int i = 0; i < channels; i++) {
            for (int j = 0; j < n; j++) {
                for (int k = 0; k < m; k++) {
                    const int at = (i * n + j) * m + k;
                    const double t = force[at];
                    mass[at] = 0.2 + 0.5 * sqrt(t * (t + 0.35));
                }
            }
        }
        for (int i = 0; i < channels; i++) {
            for (int j = 0; j < n; j++) {
                for (int k = 0; k < m; k++) {
                    const int at = (i * n + j) * m + k;
                    const double this_mass = mass[at];
                    const double this_spin = spin[j * m + k];
                    const double this_charge = charge[at];
                    const double this_charge2 = charge[at];
                    const double this_potential = potential[at];
                    double value;
                    if (i < channels / 2) {
                        const double part = sqrt((this_mass + this_spin) * this_charge + this_charge2 - 0.2 * this_potential);
                        value = part;
                    } else {
                        value = this_mass;
                    }
                    field[at] = 0.9 * field[at] + 0.1 * (0.3 + 0.5 * value);
                    strain[at] = 0.2 + 0.6 * (this_spin + 0.25 * this_charge);
                }
            }
        }
    }
}
