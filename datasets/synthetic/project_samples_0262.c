/* On float: 2-D fold, matrix product, square root. */
#include <math.h>

void project_samples_0262(int n, int m, int p, int q, const float *restrict samples,
                          float *restrict response, const float *restrict spectrum,
                          const float *restrict envelope, float *restrict level) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < p; j++) {
            response[i * p + j] = 0;
        }
        for (int j = 0; j < m; j++) {
            for (int k = 0; k < p; k++) {
                response[i * p + k] += samples[i * m + j] * spectrum[j * p + k];
            }
        }
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < q; j++) {
            float sum = 0;
            for (int k = 0; k < p; k++) {
                sum += (float)sqrt(response[i * p + k] + envelope[j * p + k]);
            }
            level[i * q + j] += sum;
        }
    }
}
