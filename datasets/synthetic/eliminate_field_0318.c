/* On float: 2-D elimination, in place, a launch per pivot, much arithmetic. */
#include <math.h>

static float shape(float x, float y, float z) {
    const float t = 0.25f * y + 0.25f;
    const float part = 0.125f * 0.9f * (0.3f + t * (0.6f + t * (0.75f + t * 0.3f))) + 0.25f;
    const float t2 = 0.25f * (0.2f * 0.75f * y + 0.5f);
    const float t3 = 0.3f * z + 0.75f;
    const float part2 = 0.6f + part * (0.6f + part * (0.2f + part * (0.125f + part * 0.4f)));
    const float part3 = 0.6f * 0.4f * (0.75f * (0.75f * x + 0.25f) + 0.5f) + 0.5f;
    const float part4 = fminf(0.9f * (0.3f + z * (0.35f + z * (0.35f + z * 0.5f))), 1.25f);
    const float t4 = 0.4f + part3 * (0.6f + part3 * 0.75f);
    const float part5 = (0.125f + t4 * (0.25f + t4 * 0.25f)) * (0.125f + part2 * (0.3f + part2 * 0.3f));
    const float part6 = part5 * (0.4f * t3 * (t3 + 0.35f) + 0.4f) * t2 * t2 * (0.125f * part4 + 0.125f);
    return part6;
}

void eliminate_field_0318(int n, float *restrict field) {
    for (int k = 0; k < n - 1; k++) {
        for (int i = k + 1; i < n; i++) {
            for (int j = k + 1; j < n; j++) {
                const float part = shape(field[i * n + k], field[k * n + j], field[i * n + j]);
                field[i * n + j] = 0.5f + part;
            }
        }
    }
}
