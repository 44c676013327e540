/* One round of Bellman-Ford; returns how many distances fell. */
int relax_distances(int nodes, const int *first_edge, const int *neighbour, const int *length,
                    const int *distance, int *next) {
    int improved = 0;
#pragma omp parallel for reduction(+ : improved)
    for (int v = 0; v < nodes; v++) {
        int best = distance[v];
        /* gpuworth: trips=6 */
        for (int e = first_edge[v]; e < first_edge[v + 1]; e++) {
            const int through = distance[neighbour[e]] + length[e];
            if (through < best)
                best = through;
        }
        next[v] = best;
        improved += best < distance[v];
    }
    return improved;
}
