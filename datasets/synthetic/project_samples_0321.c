/* On double: short inner loop, 3-D fold, matrix product, 3-D recurrence, a launch per row, 3-D map. */
#include <math.h>

#define WIDTH 3

void project_samples_0321(int n, int m, int p, double alpha, const double *samples, double *response,
                          const double *spectrum, const double *envelope, double *level, const double *echo,
                          const double *power, double *phase, double *carrier, double *tone) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            for (int k = 0; k < p; k++) {
                response[(i * m + j) * p + k] = 0;
            }
            for (int k = 0; k < WIDTH; k++) {
                for (int l = 0; l < p; l++) {
                    const double t = envelope[l * WIDTH + k];
                    const double part = samples[(i * m + j) * WIDTH + k] * spectrum[l * WIDTH + k];
                    response[(i * m + j) * p + l] += part + 0.5 * t * (t + 0.75) + 0.4;
                }
            }
        }
    }
    for (int i = 1; i < n; i++) {
        for (int j = 0; j < m; j++) {
            for (int k = 1; k < p; k++) {
                const double part = 0.5 + 0.05 * (response[(i * m + j) * p + k] + level[((i - 1) * m + j) * p + k - 1]);
                level[(i * m + j) * p + k] = 0.75 * level[((i - 1) * m + j) * p + k] + 0.25 * part;
            }
        }
    }
    double total = 0;
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            for (int k = 0; k < p; k++) {
                const int at = (i * m + j) * p + k;
                total += level[at];
            }
        }
    }
    const double overall = total / ((double)n * m * p);
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            for (int k = 0; k < p; k++) {
                const int at = (i * m + j) * p + k;
                const double this_level = level[at];
                const double this_response = response[at];
                const double this_echo = echo[at];
                const double this_power = power[k];
                phase[at] = alpha * (fmax(this_level + this_response + this_echo, this_power) + overall);
                carrier[at] = this_response + this_echo;
                tone[at] = this_echo + 0.75 * this_power;
            }
        }
    }
}
