#include "../device.cuh"

KERNEL void page_rank_divide(int nodes, const int *out_degree, const float *rank, float *share) {
    const int v = THREAD_X;
    if (v >= nodes)
        return;
    share[v] = rank[v] / (float)out_degree[v];
}

KERNEL void page_rank_collect(int nodes, const int *first_link, const int *source, const float *share,
                              float *rank) {
    const int v = THREAD_X;
    if (v >= nodes)
        return;
    float incoming = 0.0f;
    for (int e = first_link[v]; e < first_link[v + 1]; e++)
        incoming += share[source[e]];
    rank[v] = 0.15f + 0.85f * incoming;
}
