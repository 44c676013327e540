/* On double: 2-D fold, grid sum, matrix product, data branch. */

void project_price_0090(int rows, int cols, int depth, const double *restrict price,
                        const double *restrict rate, const double *restrict volume, double *restrict result) {
    double total = 0;
    for (int i = 0; i < rows; i++) {
        for (int j = 0; j < depth; j++) {
            double sum = 0;
            for (int k = 0; k < cols; k++) {
                if (price[i * cols + k] > 1.0) {
                    sum += price[i * cols + k] * rate[k * depth + j] * volume[i * cols + k];
                }
            }
            total += sum;
        }
    }
    *result = total;
}
