#include "../device.cuh"

KERNEL void smooth_series_kernel(int d, int series, double alpha, const double *x, double *level) {
    const int s = THREAD_X;
    if (s >= series)
        return;
    level[d * series + s] = alpha * x[d * series + s] + (1.0 - alpha) * level[(d - 1) * series + s];
}
