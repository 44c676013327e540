/* On float: 2-D fold, grid sum, triangular loop, matrix product, index branch. */

double project_input_0407(int n, const float *restrict input, const float *restrict weights,
                          const float *restrict hidden) {
    double total = 0;
    for (int i = 0; i < n; i++) {
        for (int j = 0; j <= i; j++) {
            float sum = 0;
            for (int k = 0; k < n; k++) {
                if (k != i) {
                    sum += input[k * n + i] * weights[k * n + j] + 0.6f * hidden[k * n + i];
                }
            }
            total += sum;
        }
    }
    return total;
}
