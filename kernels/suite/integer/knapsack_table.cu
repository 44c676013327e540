#include "../device.cuh"

KERNEL void knapsack_table_kernel(int i, int capacity, const int *weight, const int *value, int *best) {
    const int load = THREAD_X;
    if (load >= capacity)
        return;
    int most = best[i * capacity + load];
    if (weight[i] <= load) {
        const int with_item = best[i * capacity + load - weight[i]] + value[i];
        if (with_item > most)
            most = with_item;
    }
    best[(i + 1) * capacity + load] = most;
}
