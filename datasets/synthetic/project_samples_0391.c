/* On double: 3-D fold, libm. */
#include <math.h>

static double mix(double x, double y) {
    return (1.0 + 0.5 * sin(x)) * (0.4 + y * (0.35 + y * 0.125));
}

void project_samples_0391(int n, const double *samples, double *response, const double *spectrum) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            response[i * n + j] *= 0.5;
        }
        for (int j = 0; j < n; j++) {
            for (int k = 0; k < n; k++) {
                const double part = mix(samples[(i * n + k) * n + j], spectrum[(i * n + k) * n + j]);
                response[i * n + k] += part;
            }
        }
    }
}
