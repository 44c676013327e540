/* On float: 1-D sliding window, stride 2, square root, division, 1-D fold, matrix times vector. */
#include <math.h>

#define TAPS 4

void filter_density_0054(int n, int taps, int m, const float *restrict density,
                         const float *restrict pressure, float *restrict flux, const float *restrict energy,
                         float *restrict velocity, float *restrict viscosity, const float *restrict heat) {
    for (int i = 0; i < (n - taps) / 2; i++) {
        float sum = 0;
        for (int di = 0; di < taps; di++) {
            const float t = pressure[di];
            const float part = 0.75f + t * (0.35f + t * (0.25f + t * (0.3f + t * 0.4f)));
            sum += 1.0f / (float)sqrt(density[2 * i + di] + part);
        }
        flux[i] = 0.95f * flux[i] + 0.05f * sum / taps;
    }
    for (int i = 0; i < n - TAPS + 1; i++) {
        float sum = 0;
        for (int di = 0; di < TAPS; di++) {
            const float t = 0.9f * energy[di] + 0.3f;
            sum += 0.5f * flux[i + di] / (t * t);
        }
        velocity[i] = sum;
    }
    for (int i = 0; i < m; i++) {
        for (int j = 0; j < n; j++) {
            viscosity[i] += (float)sqrt(1.0f + velocity[j] * heat[i * n + j]);
        }
    }
}
