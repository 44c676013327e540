/* On double: 2-D fold, grid sum, inner maximum. */

void project_price_0117(int rows, int cols, const double *restrict price, const double *restrict rate,
                        double *restrict result) {
    double total = 0;
    for (int i = 0; i < rows; i++) {
        double best = 0;
        for (int j = 0; j < cols; j++) {
            const double candidate = price[i * cols + j] * rate[i * cols + j];
            if (candidate > best)
                best = candidate;
        }
        total += best;
    }
    *result = total;
}
