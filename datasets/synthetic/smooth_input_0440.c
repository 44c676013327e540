/* On double: 2-D stencil. */

void smooth_input_0440(int n, const double *restrict input, double *restrict weights) {
    for (int i = 1; i < n; i++) {
        for (int j = 1; j < n; j++) {
            const int at = i * n + j;
            const double part = input[(i - 1) * n + j - 1] + input[(i - 1) * n + j] + input[i * n + j - 1];
            weights[at] = (part + input[at]) * (1.0 / 4);
        }
    }
}
