#include "../device.cuh"

KERNEL void follow_links_kernel(int nodes, int hops, const int *next, int *end) {
    const int start = THREAD_X;
    if (start >= nodes)
        return;
    int node = start;
    for (int hop = 0; hop < hops; hop++)
        node = next[node];
    end[start] = node;
}
