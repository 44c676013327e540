#include "../device.cuh"

KERNEL void sample_covariance_means(int samples, int dims, const double *x, double *mean) {
    const int d = THREAD_X;
    if (d >= dims)
        return;
    double sum = 0.0;
    for (int s = 0; s < samples; s++)
        sum += x[s * dims + d];
    mean[d] = sum / samples;
}

KERNEL void sample_covariance_products(int samples, int dims, const double *x, double *mean, double *cov) {
    const int b = THREAD_X, a = THREAD_Y;
    if (b >= dims || b < a)
        return;
    double sum = 0.0;
    for (int s = 0; s < samples; s++)
        sum += (x[s * dims + a] - mean[a]) * (x[s * dims + b] - mean[b]);
    cov[a * dims + b] = sum / (samples - 1);
}
