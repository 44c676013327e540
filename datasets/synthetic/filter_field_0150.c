/* On double: 3-D sliding window, inner maximum, 3-D fold, matrix product, libm, 3-D map. */
#include <math.h>

#define WINDOW 4

void filter_field_0150(int n, int m, int p, int q, int n2, const double *field, const double *charge,
                       double *potential, double *current, const double *force, const double *mass,
                       double *spin, const double *strain, const double *torque, double *dipole) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m - WINDOW + 1; j++) {
            for (int k = 0; k < p - WINDOW + 1; k++) {
                double best = 0;
                for (int dj = 0; dj < WINDOW; dj++) {
                    for (int dk = 0; dk < WINDOW; dk++) {
                        const double candidate = field[(i * m + j + dj) * p + k + dk];
                        if (candidate > best)
                            best = candidate;
                    }
                }
                potential[(i * m + j) * p + k] = best + charge[k];
            }
        }
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            for (int k = 0; k < q; k++) {
                current[(i * m + j) * q + k] = 0;
                for (int l = 0; l < p; l++) {
                    current[(i * m + j) * q + k] += tanh(potential[(i * m + j) * p + l]) * force[k * p + l];
                }
            }
        }
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            for (int k = 0; k < q; k++) {
                const int at = (i * m + j) * q + k;
                spin[at] = current[at] + mass[k];
            }
        }
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            for (int k = 0; k < n2; k++) {
                double sum = 0;
                for (int l = 0; l < q; l++) {
                    const double part = spin[(i * m + j) * q + l] * strain[l * n2 + k] + torque[(i * m + j) * q + l];
                    sum += part;
                }
                dipole[(i * m + j) * n2 + k] += sum;
            }
        }
    }
}
