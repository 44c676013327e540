/* On double: time steps, 2-D stencil, grid maximum, square root, division, 2-D map, in place. */
#include <math.h>

void smooth_samples_0136(int ni, int nj, int steps, double *restrict samples,
                         const double *restrict response) {
    for (int step = 0; step < steps; step++) {
        double peak = 0;
        for (int i = 1; i < ni - 1; i++) {
            for (int j = 1; j < nj - 1; j++) {
                const double part = samples[(i - 1) * nj + j] + samples[i * nj + j - 1] + samples[i * nj + j + 1];
                const double part2 = (part + samples[(i + 1) * nj + j] + samples[i * nj + j]) * (1.0 / 5);
                peak = fmax(peak, sqrt(part2 * part2) / response[j]);
            }
        }
        for (int i = 0; i < ni; i++) {
            for (int j = 0; j < nj; j++) {
                const int at = i * nj + j;
                samples[at] = 0.5 + 0.05 * samples[at] * peak;
            }
        }
    }
}
