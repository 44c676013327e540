/* On float: 2-D sliding window, grid sum, libm, much arithmetic. */
#include <math.h>

double filter_density_0124(int n, int window, const float *density, const float *pressure) {
    double total = 0;
    for (int i = 0; i < n - window + 1; i++) {
        for (int j = 0; j < n - window + 1; j++) {
            float sum = 0;
            for (int di = 0; di < window; di++) {
                for (int dj = 0; dj < window; dj++) {
                    const float base = pressure[di * window + dj];
                    const float base2 = density[(i + di) * n + j + dj];
                    const float t = 0.9f * (float)fmin(base, 1.25f);
                    const float part = 0.6f + base2 * (0.6f + base2 * (0.4f + base2 * (0.25f + base2 * 0.5f)));
                    const float t2 = 0.125f * base + 0.125f;
                    const float part2 = 0.5f * (0.2f + t * (0.6f + t * (0.5f + t * (0.25f + t * 0.2f)))) + 0.5f;
                    const float t3 = 0.75f * base2 * base2 + 0.25f;
                    const float t4 = 0.4f * base + 0.5f;
                    const float part3 = 0.75f + t3 * (0.4f + t3 * 0.4f) + 0.25f * part2 + t2 * t2;
                    const float part4 = part3 + 0.2f * (float)pow(t4 * t4, 0.45f) + 0.5f * (0.2f * (0.4f * part + 0.4f) + 0.25f);
                    sum += (float)log(1.0f + part4);
                }
            }
            total += sum;
        }
    }
    return total;
}
