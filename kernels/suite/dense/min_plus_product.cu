#include "../device.cuh"

KERNEL void min_plus_product_kernel(int n, const int *direct, int *two_legs) {
    const int j = THREAD_X, i = THREAD_Y;
    if (j >= n || i >= n)
        return;
    int best = direct[i * n + j];
    for (int k = 0; k < n; k++) {
        const int through = direct[i * n + k] + direct[k * n + j];
        best = through < best ? through : best;
    }
    two_legs[i * n + j] = best;
}
