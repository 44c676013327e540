/* Where a walk from each node ends. */
void follow_links(int nodes, int hops, const int *next, int *end) {
#pragma omp parallel for
    for (int start = 0; start < nodes; start++) {
        int node = start;
        for (int hop = 0; hop < hops; hop++)
            node = next[node];
        end[start] = node;
    }
}
