/* On double: 3-D stencil, index remainder, libm. */
#include <math.h>

void smooth_a_0174(int ni, int nj, int nk, int period, const double *a, const double *b, double *c) {
    for (int i = 4; i < ni - 4; i++) {
        for (int j = 4; j < nj - 4; j++) {
            for (int k = 4; k < nk - 4; k++) {
                const int at = (i * nj + j) * nk + k;
                const double part = a[((i - 4) * nj + j) * nk + k] + a[((i - 3) * nj + j) * nk + k];
                const double part2 = part + a[((i - 2) * nj + j) * nk + k] + a[((i - 1) * nj + j) * nk + k];
                const double part3 = part2 + a[(i * nj + j - 4) * nk + k] + a[(i * nj + j - 3) * nk + k];
                const double part4 = part3 + a[(i * nj + j - 2) * nk + k] + a[(i * nj + j - 1) * nk + k];
                const double part5 = part4 + a[(i * nj + j) * nk + k - 4] + a[(i * nj + j) * nk + k - 3];
                const double part6 = part5 + a[(i * nj + j) * nk + k - 2] + a[(i * nj + j) * nk + k - 1];
                const double part7 = part6 + a[(i * nj + j) * nk + k + 1] + a[(i * nj + j) * nk + k + 2];
                const double part8 = part7 + a[(i * nj + j) * nk + k + 3] + a[(i * nj + j) * nk + k + 4];
                const double part9 = part8 + a[(i * nj + j + 1) * nk + k] + a[(i * nj + j + 2) * nk + k];
                const double part10 = part9 + a[(i * nj + j + 3) * nk + k] + a[(i * nj + j + 4) * nk + k];
                const double part11 = part10 + a[((i + 1) * nj + j) * nk + k] + a[((i + 2) * nj + j) * nk + k];
                const double part12 = part11 + a[((i + 3) * nj + j) * nk + k] + a[((i + 4) * nj + j) * nk + k];
                c[at] = 1.0 + 0.5 * cos((part12 + a[at]) * (1.0 / 25)) + 0.75 * b[k % period];
            }
        }
    }
}
