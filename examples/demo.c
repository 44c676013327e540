/* Four pieces of a small simulation. Only some are worth a GPU. */
#include <math.h>

enum { BODIES = 20000, SAMPLES = 10000000 };

/* Much arithmetic on little data. */
void attract(const float *restrict x, const float *restrict y, float *restrict pull) {
    for (int i = 0; i < BODIES; i++) {
        float sum = 0;
        for (int j = 0; j < BODIES; j++) {
            const float dx = x[j] - x[i], dy = y[j] - y[i];
            sum += 1 / sqrtf(dx * dx + dy * dy + 1e-6F);
        }
        pull[i] = sum;
    }
}

/* Its size is left open, so the advice looks for the size that breaks even. */
void multiply(long n, const double *a, const double *b, double *product) {
    for (long i = 0; i < n; i++)
        for (long j = 0; j < n; j++) {
            double sum = 0;
            for (long k = 0; k < n; k++)
                sum += a[i * n + k] * b[k * n + j];
            product[i * n + j] = sum;
        }
}

/* One addition for every twelve bytes that would have to be copied. */
void add(const float *restrict a, const float *restrict b, float *restrict sum) {
    for (int i = 0; i < SAMPLES; i++)
        sum[i] = a[i] + b[i];
}

/* Each sample needs the one before. */
void smooth(float *signal) {
    for (int i = 1; i < SAMPLES; i++)
        signal[i] = 0.9F * signal[i - 1] + 0.1F * signal[i];
}
