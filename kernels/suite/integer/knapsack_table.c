/* The best value for every prefix of the items and every load below the capacity; row 0 is given. */
void knapsack_table(int items, int capacity, const int *weight, const int *value, int *best) {
    for (int i = 0; i < items; i++) {
#pragma omp parallel for
        for (int load = 0; load < capacity; load++) {
            int most = best[i * capacity + load];
            if (weight[i] <= load) {
                const int with_item = best[i * capacity + load - weight[i]] + value[i];
                if (with_item > most)
                    most = with_item;
            }
            best[(i + 1) * capacity + load] = most;
        }
    }
}
