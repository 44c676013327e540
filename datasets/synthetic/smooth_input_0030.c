/* On double: 2-D stencil. */

void smooth_input_0030(int n, int m, const double *input, double *weights) {
    for (int i = 1; i < n - 1; i++) {
        for (int j = 1; j < m - 1; j++) {
            const int at = i * m + j;
            const double part = input[(i - 1) * m + j] + input[i * m + j - 1] + input[i * m + j + 1];
            const double around = part + input[(i + 1) * m + j];
            const double here = input[at];
            weights[at] += here + 0.2 * (around - 4.0 * here);
        }
    }
}
