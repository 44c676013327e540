/* The cheapest way down to each pixel, moving at most one column per row. */
static int cheaper(int a, int b) {
    return a < b ? a : b;
}

void seam_costs(int rows, int cols, const int *energy, int *cost) {
    for (int i = 1; i < rows; i++) {
#pragma omp parallel for
        for (int j = 1; j < cols - 1; j++) {
            const int *above = &cost[(i - 1) * cols];
            cost[i * cols + j] =
                energy[i * cols + j] + cheaper(above[j], cheaper(above[j - 1], above[j + 1]));
        }
    }
}
