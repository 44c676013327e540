/* On double: time steps, 3-D stencil, transposed access, 3-D map, grid sum, triangular loop, grid maximum. */
#include <math.h>
#include <stdint.h>

void smooth_a_0049(int n, int steps, double *restrict a, const double *restrict b, double *restrict c,
                   const double *restrict d, double *restrict e, double *restrict f,
                   const double *restrict g, const double *restrict h) {
    for (int step = 0; step < steps; step++) {
        for (int i = 1; i < n - 1; i++) {
            for (int j = 1; j < n - 1; j++) {
                for (int k = 1; k < n - 1; k++) {
                    const int at = (i * n + j) * n + k;
                    const double part = a[((i - 1) * n + j) * n + k] + a[(i * n + j - 1) * n + k];
                    const double part2 = part + a[(i * n + j) * n + k - 1] + a[(i * n + j) * n + k + 1];
                    const double part3 = part2 + a[(i * n + j + 1) * n + k] + a[((i + 1) * n + j) * n + k];
                    const double here = a[at];
                    const double part4 = (here + 0.1 * (part3 - 6.0 * here)) * (0.5 * b[(i * n + k) * n + j] + 0.6);
                    c[at] = 0.3 + 0.5 * part4;
                }
            }
        }
        double total = 0;
        for (int i = 0; i < n; i++) {
            for (int j = i; j < n; j++) {
                for (int k = 0; k < n; k++) {
                    const int at = (i * n + j) * n + k;
                    const double this_c = c[at];
                    const double this_d = d[j * n + k];
                    const double base = fmin(this_c, 1.25);
                    const double part = (0.4 * this_c + 0.25 + 0.4 * fmin(this_d, 1.25)) * base * base;
                    total += part * this_c + 0.25 * base;
                    e[at] = 0.4 + 0.75 * (this_d - 0.2 * fmin(this_c, 1.25));
                    f[at] = 0.4 + 0.3 * (this_c * (this_c + 0.2) + 0.4 * this_d);
                }
            }
        }
        const double overall = total / ((double)n * n * n);
        double peak = 0;
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < n; j++) {
                for (int k = 0; k < n; k++) {
                    const int at = (i * n + j) * n + k;
                    const double candidate = tanh((c[at] + g[k] + 0.35 * a[at]) * h[j * n + k] + overall);
                    if (candidate > peak)
                        peak = candidate;
                }
            }
        }
        for (int i = 4; i < n - 4; i++) {
            for (int j = 4; j < n - 4; j++) {
                for (int k = 4; k < n - 4; k++) {
                    const int at = (i * n + j) * n + k;
                    const double part = c[((i - 4) * n + j) * n + k] + c[((i - 3) * n + j) * n + k];
                    const double part2 = part + c[((i - 2) * n + j) * n + k] + c[((i - 1) * n + j) * n + k];
                    const double part3 = part2 + c[(i * n + j - 4) * n + k] + c[(i * n + j - 3) * n + k];
                    const double part4 = part3 + c[(i * n + j - 2) * n + k] + c[(i * n + j - 1) * n + k];
                    const double part5 = part4 + c[(i * n + j) * n + k - 4] + c[(i * n + j) * n + k - 3];
                    const double part6 = part5 + c[(i * n + j) * n + k - 2] + c[(i * n + j) * n + k - 1];
                    const double part7 = part6 + c[(i * n + j) * n + k + 1] + c[(i * n + j) * n + k + 2];
                    const double part8 = part7 + c[(i * n + j) * n + k + 3] + c[(i * n + j) * n + k + 4];
                    const double part9 = part8 + c[(i * n + j + 1) * n + k] + c[(i * n + j + 2) * n + k];
                    const double part10 = part9 + c[(i * n + j + 3) * n + k] + c[(i * n + j + 4) * n + k];
                    const double part11 = part10 + c[((i + 1) * n + j) * n + k] + c[((i + 2) * n + j) * n + k];
                    const double part12 = part11 + c[((i + 3) * n + j) * n + k] + c[((i + 4) * n + j) * n + k];
                    const double here = c[at];
                    const double part13 = 0.5 + 0.05 * (here + 0.01 * (part12 - 24.0 * here) + 0.75 * peak);
                    a[at] = 0.9 * a[at] + 0.1 * part13;
                }
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void smooth_a_0049_setup(int n, int steps, double *a, double *b, double *c, double *d, double *e, double *f,
                         double *g, double *h) {
    (void)steps, (void)g;
    for (int i = 0; i < n * n * n; i++)
        a[i] = 0.5 + scramble(i, 10) / 4294967296.0;
    for (int i = 0; i < n * n * n; i++)
        b[i] = 0.5 + scramble(i, 11) / 4294967296.0;
    for (int i = 0; i < n * n * n; i++)
        c[i] = 0.5 + scramble(i, 12) / 4294967296.0;
    for (int i = 0; i < n * n; i++)
        d[i] = 0.5 + scramble(i, 13) / 4294967296.0;
    for (int i = 0; i < n * n * n; i++)
        e[i] = 0.5 + scramble(i, 14) / 4294967296.0;
    for (int i = 0; i < n * n * n; i++)
        f[i] = 0.5 + scramble(i, 15) / 4294967296.0;
    for (int i = 0; i < n * n; i++)
        h[i] = 0.5 + scramble(i, 17) / 4294967296.0;
}
