#include "../device.cuh"

KERNEL void tridiagonal_rows_kernel(int lines, int n, double r, const double *rhs, double *upper, double *x) {
    const int l = THREAD_X;
    if (l >= lines)
        return;
    upper[l * n + 0] = -r / (1.0 + 2.0 * r);
    x[l * n + 0] = rhs[l * n + 0] / (1.0 + 2.0 * r);
    for (int i = 1; i < n; i++) {
        const double pivot = 1.0 + 2.0 * r + r * upper[l * n + i - 1];
        upper[l * n + i] = -r / pivot;
        x[l * n + i] = (rhs[l * n + i] + r * x[l * n + i - 1]) / pivot;
    }
    for (int i = n - 2; i >= 0; i--)
        x[l * n + i] -= upper[l * n + i] * x[l * n + i + 1];
}
