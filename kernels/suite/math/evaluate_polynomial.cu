#include "../device.cuh"

KERNEL void evaluate_polynomial_kernel(int n, int degree, const double *coefficient, const double *x,
                                       double *y) {
    const int i = THREAD_X;
    if (i >= n)
        return;
    double value = coefficient[degree];
    for (int k = degree - 1; k >= 0; k--)
        value = value * x[i] + coefficient[k];
    y[i] = value;
}
