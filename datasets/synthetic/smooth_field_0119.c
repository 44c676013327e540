/* On double: 3-D stencil, grid sum, data branch, division. */
#include <math.h>

void smooth_field_0119(int ni, int nj, int nk, const double *restrict field, const double *restrict charge,
                       const double *restrict potential, double *restrict result) {
    double total = 0;
    for (int i = 1; i < ni - 1; i++) {
        for (int j = 1; j < nj - 1; j++) {
            for (int k = 1; k < nk - 1; k++) {
                const int at = (i * nj + j) * nk + k;
                const double part = field[((i - 1) * nj + j) * nk + k] + field[(i * nj + j - 1) * nk + k];
                const double part2 = part + field[(i * nj + j) * nk + k - 1] + field[(i * nj + j) * nk + k + 1];
                const double part3 = part2 + field[(i * nj + j + 1) * nk + k] + field[((i + 1) * nj + j) * nk + k];
                const double here = field[at];
                double value;
                if (field[at] > 1.4) {
                    const double t = charge[at];
                    const double base = 0.4 + t * (0.3 + t * 0.5);
                    const double base2 = fmin(base, 1.25);
                    const double t2 = here + 0.1 * (part3 - 6.0 * here);
                    const double t3 = potential[at];
                    const double part4 = t2 * (t2 + 0.3) + base2 / (1.0 + base2) + 0.4 * (0.125 + t3 * (0.6 + t3 * 0.75));
                    value = part4 * base / base2;
                } else {
                    value = here + 0.1 * (part3 - 6.0 * here);
                }
                total += value;
            }
        }
    }
    *result = total;
}
