/* On double: 1-D fold, matrix times vector. */
#include <math.h>

void project_samples_0109(int n, const double *samples, const double *response, const double *spectrum,
                          double *envelope) {
    for (int i = 0; i < n; i++) {
        double sum = 0;
        for (int j = 0; j < n; j++) {
            sum += fabs(samples[j] * response[j * n + i] - spectrum[j]);
        }
        envelope[i] = sum;
    }
}
