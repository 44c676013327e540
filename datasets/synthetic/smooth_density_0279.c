/* On float: time steps, 2-D stencil, data branch, grid sum, 2-D map. */
#include <math.h>

void smooth_density_0279(int n, int m, int steps, float *restrict density, const float *restrict pressure,
                         float *restrict flux, const float *restrict energy, float *restrict velocity) {
    for (int step = 0; step < steps; step++) {
        for (int i = 3; i < n - 3; i++) {
            for (int j = 3; j < m - 3; j++) {
                const int at = i * m + j;
                const float part = density[(i - 3) * m + j] + density[(i - 2) * m + j] + density[(i - 1) * m + j];
                const float part2 = part + density[i * m + j - 3] + density[i * m + j - 2] + density[i * m + j - 1];
                const float part3 = part2 + density[i * m + j + 1] + density[i * m + j + 2] + density[i * m + j + 3];
                const float part4 = part3 + density[(i + 1) * m + j] + density[(i + 2) * m + j];
                const float part5 = (part4 + density[(i + 3) * m + j] + density[at]) * (1.0f / 13);
                float value;
                if (pressure[at] > 0.75f) {
                    value = 0.4f + part5 * (0.9f + part5 * (0.75f + part5 * 0.125f));
                } else {
                    value = part5;
                }
                flux[at] = 0.4f + 0.25f * value;
            }
        }
        double total = 0;
        for (int i = 1; i < n - 1; i++) {
            for (int j = 1; j < m - 1; j++) {
                const float part = flux[(i - 1) * m + j - 1] + flux[(i - 1) * m + j] + flux[(i - 1) * m + j + 1];
                const float part2 = part + flux[i * m + j - 1] + flux[i * m + j + 1] + flux[(i + 1) * m + j - 1];
                const float part3 = part2 + flux[(i + 1) * m + j] + flux[(i + 1) * m + j + 1];
                const float here = flux[i * m + j];
                total += here + 0.1f * (part3 - 8.0f * here);
            }
        }
        const float overall = total / ((double)n * m);
        for (int i = 1; i < n - 1; i++) {
            for (int j = 1; j < m - 1; j++) {
                const float part = flux[(i - 1) * m + j] + flux[i * m + j - 1] + flux[i * m + j + 1];
                const float part2 = (part + flux[(i + 1) * m + j] + flux[i * m + j]) * (1.0f / 5);
                float value;
                if (energy[i * m + j] > 1.0f) {
                    value = part2 * (0.125f * overall + 0.125f);
                } else {
                    value = 0.6f * part2 + 0.5f;
                }
                velocity[i * m + j] = 0.5f + 0.6f * value;
            }
        }
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < m; j++) {
                const float t = velocity[i * m + j];
                const float base = t * t;
                density[i * m + j] = 0.4f + 0.25f * (fminf(base, 1.25f) + 0.3f * base + 0.125f);
            }
        }
    }
}
