/* On double: 3-D sliding window, stride 2, 3-D fold, matrix product, 2-D fold, libm. */
#include <math.h>

static double transfer(double x, double y, double z) {
    const double part = 1.0 / (1.0 + exp(-0.25 * (0.9 + z * (0.35 + z * (0.6 + z * (0.3 + z * 0.4))))));
    return log(1.0 + x * y + part) + z;
}

void filter_field_0150(int ni, int nj, int nk, int window, int nl, const double *restrict field,
                       const double *restrict charge, double *restrict potential, double *restrict current,
                       const double *restrict force, double *restrict mass, double *restrict spin,
                       const double *restrict strain, const double *restrict torque) {
    for (int i = 0; i < ni; i++) {
        for (int j = 0; j < (nj - window) / 2; j++) {
            for (int k = 0; k < (nk - window) / 2; k++) {
                double sum = 0;
                for (int dj = 0; dj < window; dj++) {
                    for (int dk = 0; dk < window; dk++) {
                        const double part = field[(i * nj + 2 * j + dj) * nk + 2 * k + dk] * charge[dj * window + dk];
                        sum += part;
                    }
                }
                potential[(i * nj + j) * nk + k] = sum;
            }
        }
    }
    for (int i = 0; i < ni; i++) {
        for (int j = 0; j < nj; j++) {
            for (int k = 0; k < nl; k++) {
                current[(i * nj + j) * nl + k] = 0;
            }
            for (int k = 0; k < nk; k++) {
                for (int l = 0; l < nl; l++) {
                    current[(i * nj + j) * nl + l] += potential[(i * nj + j) * nk + k] + force[k * nl + l];
                }
            }
        }
    }
    for (int i = 0; i < ni; i++) {
        for (int j = 0; j < nl; j++) {
            mass[i * nl + j] *= 0.5;
            for (int k = 0; k < nj; k++) {
                mass[i * nl + j] += current[(i * nj + k) * nl + j] + 0.1;
            }
        }
    }
    for (int i = 0; i < nl; i++) {
        for (int j = 0; j < ni; j++) {
            for (int k = 0; k < ni; k++) {
                const double part = transfer(mass[k * nl + i], strain[j * ni + k], torque[j * ni + k]);
                spin[i * ni + j] += part;
            }
        }
    }
}
