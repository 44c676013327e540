#include "../device.cuh"

KERNEL void count_in_range_kernel(int n, const int *values, int low, int high, int *count) {
    const int i = THREAD_X;
    grid_add(count, i < n && values[i] >= low && values[i] < high ? 1 : 0);
}
