/* Passes rank along the incoming links of every node. */
void page_rank(int nodes, int steps, const int *first_link, const int *source, const int *out_degree,
               float *rank, float *share) {
    for (int step = 0; step < steps; step++) {
#pragma omp parallel for
        for (int v = 0; v < nodes; v++)
            share[v] = rank[v] / (float)out_degree[v];
#pragma omp parallel for
        for (int v = 0; v < nodes; v++) {
            float incoming = 0.0f;
            /* gpuworth: trips=10 */
            for (int e = first_link[v]; e < first_link[v + 1]; e++)
                incoming += share[source[e]];
            rank[v] = 0.15f + 0.85f * incoming;
        }
    }
}
