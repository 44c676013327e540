/* On float: time steps, 2-D map, index branch, libm, much arithmetic, transposed access. */
#include <math.h>

void combine_density_0248(int rows, int cols, int steps, float *restrict density, float *restrict pressure,
                          const float *restrict flux, float *restrict energy,
                          const float *restrict velocity) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < rows; i++) {
            for (int j = 0; j < cols; j++) {
                const int at = i * cols + j;
                float value;
                if (j > 0 && j < cols - 1) {
                    value = expf(-expf(-density[at]));
                } else {
                    value = fminf(density[at], 1.25f);
                }
                pressure[at] = 0.5f + 0.6f * value;
            }
        }
        for (int i = 0; i < rows; i++) {
            for (int j = 0; j < cols; j++) {
                const int at = i * cols + j;
                const float t = flux[j];
                const float part = 0.125f + t * (0.4f + t * (0.75f + t * (0.25f + t * 0.25f)));
                const float base = pressure[at];
                const float base2 = 0.3f * (0.25f * part + 0.25f);
                const float part2 = 0.125f * (0.5f * (0.6f + base * (0.5f + base * 0.2f)) + 0.25f) + 0.4f;
                const float part3 = 0.125f + part2 * (0.4f + part2 * (0.6f + part2 * (0.5f + part2 * 0.5f)));
                const float part4 = 0.125f + part3 * (0.35f + part3 * (0.6f + part3 * (0.35f + part3 * 0.125f)));
                const float t2 = 0.2f * base2 + 0.75f;
                const float part5 = part4 * density[at] * 0.75f * (0.5f * base2 + 0.125f) * (0.3f + base * (0.4f + base * 0.9f));
                energy[at] = 0.8f * (part5 + 0.75f + t2 * (0.9f + t2 * (0.25f + t2 * 0.2f))) - 0.8f;
            }
        }
        for (int i = 0; i < cols; i++) {
            for (int j = 0; j < rows; j++) {
                density[j * cols + i] = 0.5f + 0.8f * fabsf(energy[j * cols + i] - velocity[j * cols + i]);
            }
        }
    }
}
