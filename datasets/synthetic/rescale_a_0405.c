/* On double: 3-D row normalisation, inner maximum, division, 3-D map, grid sum. */
#include <math.h>

void rescale_a_0405(int ni, int nj, int nk, const double *restrict a, const double *restrict b,
                    double *restrict c, double *restrict d, double *restrict result) {
    for (int i = 0; i < ni; i++) {
        for (int j = 0; j < nj; j++) {
            double best = 0;
            for (int k = 0; k < nk; k++) {
                const double candidate = a[(i * nj + j) * nk + k];
                if (candidate > best)
                    best = candidate;
            }
            double best2 = 0;
            for (int k = 0; k < nk; k++) {
                const double candidate = a[(i * nj + j) * nk + k] * best;
                if (candidate > best2)
                    best2 = candidate;
            }
            for (int k = 0; k < nk; k++) {
                const double gap = a[(i * nj + j) * nk + k] + b[j * nk + k] - best;
                c[(i * nj + j) * nk + k] += gap * gap / best2;
            }
        }
    }
    for (int i = 0; i < ni; i++) {
        for (int j = 0; j < nj; j++) {
            double best = 0;
            for (int k = 0; k < nk; k++) {
                const double candidate = c[(i * nj + j) * nk + k];
                if (candidate > best)
                    best = candidate;
            }
            double sum = 0;
            for (int k = 0; k < nk; k++) {
                sum += c[(i * nj + j) * nk + k] * best;
            }
            const double mean = sum / nk;
            for (int k = 0; k < nk; k++) {
                d[(i * nj + j) * nk + k] = c[(i * nj + j) * nk + k] + 0.9 * best + mean;
            }
        }
    }
    double total = 0;
    for (int i = 0; i < ni; i++) {
        for (int j = 0; j < nj; j++) {
            for (int k = 0; k < nk; k++) {
                const int at = (i * nj + j) * nk + k;
                total += fmax(d[at], a[at]);
            }
        }
    }
    *result = total;
}
