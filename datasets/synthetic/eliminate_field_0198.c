/* On float: 2-D elimination, in place, a launch per pivot, square root, 2-D map, libm, division. */
#include <math.h>

void eliminate_field_0198(int n, float *restrict field, const float *restrict charge,
                          float *restrict potential, float *restrict current, float *restrict force) {
    for (int k = 0; k < n - 1; k++) {
        for (int i = k + 1; i < n; i++) {
            for (int j = k + 1; j < i + 1; j++) {
                const float t = field[i * n + j];
                const float part = 1.0f / sqrtf(field[i * n + k]) * field[j * n + k] + 0.35f * (0.75f + t * (0.35f + t * (0.5f + t * 0.2f)));
                field[i * n + j] = 0.4f + 0.2f * part;
            }
        }
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            const float this_field = field[i * n + j];
            const float this_charge = charge[i * n + j];
            const float part = 1.0f / (1.0f + expf(-(0.125f * this_field + 0.6f) / this_charge));
            potential[i * n + j] = 0.75f * potential[i * n + j] + 0.25f * part;
            current[i * n + j] = this_charge + this_field;
        }
    }
    for (int i = 2; i < n; i++) {
        for (int j = 2; j < n; j++) {
            const float part = potential[(i - 2) * n + j] + potential[(i - 1) * n + j] + potential[i * n + j - 2];
            const float around = part + potential[i * n + j - 1];
            const float here = potential[i * n + j];
            force[i * n + j] = here + 0.2f * (around - 4.0f * here);
        }
    }
}
