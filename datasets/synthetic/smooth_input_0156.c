/* On double: time steps, swapped buffers, 2-D stencil, clamped edges, division. */

void smooth_input_0156(int n, int m, int steps, double *input, double *next_input) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < m; j++) {
                const int i_before = i > 0 ? i - 1 : i;
                const int i_after = i < n - 1 ? i + 1 : i;
                const int j_before = j > 0 ? j - 1 : j;
                const int j_after = j < m - 1 ? j + 1 : j;
                const double part = input[i_before * m + j] + input[i * m + j_before] + input[i * m + j_after];
                const double around = part + input[i_after * m + j];
                const double here = input[i * m + j];
                const double amount = here + 0.2 * (around - 4.0 * here);
                next_input[i * m + j] = 0.2 + amount / (1.0 + amount);
            }
        }
        double *spare = input;
        input = next_input;
        next_input = spare;
    }
}
