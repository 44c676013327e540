/* On float: 3-D recurrence, a launch per row, 3-D map, nearby indices, scatter. */
#include <stdint.h>

void sweep_a_0370(int n, int m, int p, float alpha, const float *a, float *b, const float *c, float *d,
                  float *e, const float *f, const int *where, float *sums) {
    for (int i = 1; i < n; i++) {
        for (int j = 0; j < m; j++) {
            for (int k = 0; k < p; k++) {
                const float t = a[(i * m + j) * p + k];
                b[(i * m + j) * p + k] = 0.3f + 0.2f * (b[((i - 1) * m + j) * p + k] + t * (t + 0.6f));
            }
        }
    }
    for (int i = 0; i < m; i++) {
        for (int j = 0; j < p; j++) {
            float state = 1;
            for (int k = 0; k < n; k++) {
                state = 0.2f + 0.3f * (state + 0.35f * b[(k * m + i) * p + j] + c[i * p + j]);
                d[(k * m + i) * p + j] = state;
            }
        }
    }
    for (int i = 1; i < n; i++) {
        for (int j = 0; j < m; j++) {
            for (int k = 1; k < p; k++) {
                const float part = e[((i - 1) * m + j) * p + k] * d[(i * m + j) * p + k] + e[((i - 1) * m + j) * p + k - 1];
                e[(i * m + j) * p + k] = 0.4f + 0.25f * part;
            }
        }
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            for (int k = 0; k < p; k++) {
                const int at = (i * m + j) * p + k;
                sums[(where[i] * m + j) * p + k] += alpha * (e[at] * c[j * p + k] + f[at]);
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void sweep_a_0370_setup(int n, int m, int p, float alpha, float *a, float *b, float *c, float *d, float *e,
                        float *f, int *where, float *sums) {
    (void)m, (void)p, (void)alpha, (void)a, (void)b, (void)c, (void)d, (void)e, (void)f, (void)sums;
    for (int i = 0; i < n; i++)
        where[i] = (i + scramble(i, 7) % 64) % n;
}
