/* On double: 2-D stencil, division, 2-D fold, data branch, square root. */
#include <math.h>

void smooth_samples_0278(int ni, int nj, double alpha, const double *samples, double *response,
                         const double *spectrum, const double *envelope, double *level) {
    for (int i = 1; i < ni; i++) {
        for (int j = 1; j < nj; j++) {
            const double part = (samples[(i - 1) * nj + j] + samples[i * nj + j - 1] + samples[i * nj + j]) / 3.0;
            response[i * nj + j] = alpha * part / (1.0 + part);
        }
    }
    for (int i = 0; i < ni; i++) {
        double sum = 0;
        for (int j = 0; j < nj; j++) {
            if (envelope[i * nj + j] > 1.0) {
                const double t = spectrum[j];
                const double t2 = 0.4 + 0.3 * t * (t + 0.75);
                const double t3 = 0.1 + 0.6 * (0.5 + t2 * (0.125 + t2 * (0.6 + t2 * 0.125)));
                const double part = sqrt(response[i * nj + j] + 0.2 * (0.35 + t3 * (0.75 + t3 * (0.25 + t3 * 0.2))));
                sum += part;
            }
        }
        level[i] = 0.9 * level[i] + 0.1 * (alpha * sum + 0.1);
    }
}
