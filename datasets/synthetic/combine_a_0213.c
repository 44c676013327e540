/* On float: 2-D map, data branch, 2-D row normalisation, grid maximum, division. */
#include <math.h>

void combine_a_0213(int n, int m, const float *a, const float *b, const float *c, float *d, float *e,
                    float *result) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            const float this_a = a[i * m + j];
            const float this_b = b[j];
            const float this_c = c[i];
            float value;
            if (a[i * m + j] > 1.0f) {
                const float part = (float)fabs(this_a - 0.5f * 0.9f * (float)fmin(this_b, 1.25f));
                const float part2 = part * this_c + 0.6f + this_b * (0.6f + this_b * (0.6f + this_b * 0.6f));
                value = part2 * this_b;
            } else {
                value = this_a;
            }
            d[i * m + j] = value;
            e[i * m + j] = this_b * (this_b + 0.125f) + this_c;
        }
    }
    float peak = 0;
    for (int i = 0; i < n; i++) {
        float sum = 0;
        for (int j = 0; j < m; j++) {
            sum += d[i * m + j];
        }
        const float mean = sum / m;
        for (int j = 0; j < m; j++) {
            peak = fmaxf(peak, d[i * m + j] / (1.0f + mean));
        }
    }
    *result = peak;
}
