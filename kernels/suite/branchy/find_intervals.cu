#include "../device.cuh"

KERNEL void find_intervals_kernel(int queries, int entries, const double *table, const double *key,
                                  int *interval) {
    const int q = THREAD_X;
    if (q >= queries)
        return;
    int low = 0, high = entries;
    while (high - low > 1) {
        const int middle = (low + high) / 2;
        if (table[middle] <= key[q])
            low = middle;
        else
            high = middle;
    }
    interval[q] = low;
}
