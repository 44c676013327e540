/* On float: 1-D elimination, in place, a launch per pivot. */
#include <math.h>

void eliminate_samples_0079(int n, float *samples, const float *response) {
    for (int i = 1; i < n; i++) {
        float sum = 0;
        for (int j = 0; j < i; j++) {
            sum += response[i * n + j] * (float)fmin(samples[j], 1.25f);
        }
        samples[i] = 0.4f + 0.5f * sum / i;
    }
}
