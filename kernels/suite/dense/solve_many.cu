#include "../device.cuh"

KERNEL void solve_many_kernel(int n, int rhs, const float *l, const float *b, float *x) {
    const int c = THREAD_X;
    if (c >= rhs)
        return;
    for (int i = 0; i < n; i++) {
        float rest = b[i * rhs + c];
        for (int k = 0; k < i; k++)
            rest -= l[i * n + k] * x[k * rhs + c];
        x[i * rhs + c] = rest / l[i * n + i];
    }
}
