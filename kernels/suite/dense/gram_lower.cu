#include "../device.cuh"

KERNEL void gram_lower_kernel(int n, int k, const float *a, float *g) {
    const int j = THREAD_X, i = THREAD_Y;
    if (i >= n || j > i)
        return;
    float sum = 0.0f;
    for (int p = 0; p < k; p++)
        sum += a[i * k + p] * a[j * k + p];
    g[i * n + j] = sum;
}
