#include "../device.cuh"

KERNEL void relax_distances_kernel(int nodes, const int *first_edge, const int *neighbour, const int *length,
                                   const int *distance, int *next, int *total) {
    const int v = THREAD_X;
    int improved = 0;
    if (v < nodes) {
        int best = distance[v];
        for (int e = first_edge[v]; e < first_edge[v + 1]; e++) {
            const int through = distance[neighbour[e]] + length[e];
            if (through < best)
                best = through;
        }
        next[v] = best;
        improved += best < distance[v];
    }
    grid_add(total, improved);
}
