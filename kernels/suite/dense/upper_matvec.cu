#include "../device.cuh"

KERNEL void upper_matvec_kernel(int n, const double *u, const double *x, double *y) {
    const int i = THREAD_X;
    if (i >= n)
        return;
    double sum = 0.0;
    for (int j = i; j < n; j++)
        sum += u[i * n + j] * x[j];
    y[i] = sum;
}
