/* On double: 1-D fill, 1-D stencil, grid sum. */

double fill_input_0072(int n, double *input) {
    for (int i = 0; i < n; i++) {
        input[i] = 0.0;
    }
    double total = 0;
    for (int i = 4; i < n - 4; i++) {
        const double part = input[i - 4] + input[i - 3] + input[i - 2] + input[i - 1];
        const double part2 = part + input[i + 1] + input[i + 2] + input[i + 3] + input[i + 4];
        total += (part2 + input[i]) * (1.0 / 9);
    }
    return total;
}
