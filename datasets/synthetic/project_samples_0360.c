/* On double: 2-D fold, 2-D map, index remainder, transposed access, square root, division. */
#include <math.h>

#define PERIOD 9

void project_samples_0360(int n, double alpha, const double *restrict samples, double *restrict response,
                          const double *restrict spectrum, const double *restrict envelope,
                          const double *restrict level, double *restrict echo, double *restrict power) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            response[i] += samples[i * n + j] + spectrum[j];
        }
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            echo[i * n + j] += samples[i * n + j] * envelope[i * n + j] + 0.9 * level[j % PERIOD];
        }
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            const int at = i * n + j;
            power[at] = alpha * sqrt(echo[at] / envelope[j * n + i]);
        }
    }
}
