/* On float: time steps, 3-D stencil, libm. */
#include <math.h>

static float mix(float x, float y) {
    return expf(-(x + 0.35f * y));
}

void smooth_field_0056(int n, int m, int p, int steps, float *field, const float *charge, float *potential,
                       float *current, const float *force) {
    for (int step = 0; step < steps; step++) {
        for (int i = 2; i < n - 2; i++) {
            for (int j = 2; j < m - 2; j++) {
                for (int k = 2; k < p - 2; k++) {
                    const int at = (i * m + j) * p + k;
                    const float part = field[((i - 2) * m + j) * p + k] + 2.0f * field[((i - 1) * m + j) * p + k];
                    const float part2 = part + field[(i * m + j - 2) * p + k] + 2.0f * field[(i * m + j - 1) * p + k];
                    const float part3 = part2 + field[(i * m + j) * p + k - 2] + 2.0f * field[(i * m + j) * p + k - 1];
                    const float part4 = part3 + 2.0f * field[(i * m + j) * p + k + 1] + field[(i * m + j) * p + k + 2];
                    const float part5 = part4 + 2.0f * field[(i * m + j + 1) * p + k] + field[(i * m + j + 2) * p + k];
                    const float part6 = part5 + 2.0f * field[((i + 1) * m + j) * p + k] + field[((i + 2) * m + j) * p + k];
                    const float here = field[at];
                    potential[at] = 0.1f + 0.4f * (here + 0.01f * (part6 - 18.0f * here) + charge[at]);
                }
            }
        }
        for (int i = 1; i < n - 1; i++) {
            for (int j = 1; j < m - 1; j++) {
                for (int k = 1; k < p - 1; k++) {
                    const int at = (i * m + j) * p + k;
                    const float part = potential[((i - 1) * m + j) * p + k] + potential[(i * m + j - 1) * p + k];
                    const float part2 = part + potential[(i * m + j) * p + k - 1] + potential[(i * m + j) * p + k + 1];
                    const float part3 = part2 + potential[(i * m + j + 1) * p + k] + potential[((i + 1) * m + j) * p + k];
                    current[at] = (part3 + potential[at]) / 7.0f;
                }
            }
        }
        for (int i = 1; i < n; i++) {
            for (int j = 1; j < m; j++) {
                for (int k = 1; k < p; k++) {
                    const int at = (i * m + j) * p + k;
                    const float part = current[((i - 1) * m + j) * p + k] + current[(i * m + j - 1) * p + k];
                    const float around = part + current[(i * m + j) * p + k - 1];
                    const float here = current[at];
                    const float part2 = mix(here + 0.2f * (around - 3.0f * here), force[i * m + j]);
                    field[at] = 0.5f + part2;
                }
            }
        }
    }
}
