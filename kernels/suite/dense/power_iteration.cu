#include "../device.cuh"

KERNEL void power_iteration_multiply(int n, const double *a, const double *x, double *y, double *total) {
    const int i = THREAD_X;
    double squares = 0.0;
    if (i < n) {
        double sum = 0.0;
        for (int j = 0; j < n; j++)
            sum += a[i * n + j] * x[j];
        y[i] = sum;
        squares += sum * sum;
    }
    grid_add(total, squares);
}

KERNEL void power_iteration_normalise(int n, double scale, const double *y, double *x) {
    const int i = THREAD_X;
    if (i >= n)
        return;
    x[i] = y[i] * scale;
}
