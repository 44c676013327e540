/* For each key, the last entry of a sorted table that doesn't exceed it. */
void find_intervals(int queries, int entries, const double *table, const double *key, int *interval) {
#pragma omp parallel for
    for (int q = 0; q < queries; q++) {
        int low = 0, high = entries;
        /* gpuworth: trips=16 */
        while (high - low > 1) {
            const int middle = (low + high) / 2;
            if (table[middle] <= key[q])
                low = middle;
            else
                high = middle;
        }
        interval[q] = low;
    }
}
