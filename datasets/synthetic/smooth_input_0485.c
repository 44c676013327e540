/* On float: 2-D stencil, square root. */
#include <math.h>

void smooth_input_0485(int n, int m, float alpha, const float *restrict input, float *restrict weights) {
    for (int i = 1; i < n - 1; i++) {
        for (int j = 1; j < m - 1; j++) {
            const int at = i * m + j;
            const float part = input[(i - 1) * m + j] + input[i * m + j - 1] + input[i * m + j + 1];
            const float t = (part + input[(i + 1) * m + j] + input[at]) / 5.0f;
            const float t2 = 0.9f + t * (0.125f + t * 0.4f);
            weights[at] = alpha * (float)sqrt(t2 * (t2 + 0.2f));
        }
    }
}
