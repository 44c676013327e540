/* On double: 3-D fill, triangular loop. */

void fill_input_0071(int n, double *restrict input) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j <= i; j++) {
            for (int k = 0; k < n; k++) {
                input[(i * n + j) * n + k] = 0.0;
            }
        }
    }
}
