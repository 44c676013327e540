/* On double: time steps, swapped buffers, 2-D stencil. */

void smooth_input_0476(int n, int steps, double *input, double *next_input) {
    for (int step = 0; step < steps; step++) {
        for (int i = 2; i < n - 2; i++) {
            for (int j = 2; j < n - 2; j++) {
                const double part = input[(i - 2) * n + j] + 2.0 * input[(i - 1) * n + j] + input[i * n + j - 2];
                const double part2 = part + 2.0 * input[i * n + j - 1] + 2.0 * input[i * n + j + 1];
                const double part3 = part2 + input[i * n + j + 2] + 2.0 * input[(i + 1) * n + j];
                const double around = part3 + input[(i + 2) * n + j];
                const double here = input[i * n + j];
                next_input[i * n + j] = here + 0.01 * (around - 12.0 * here);
            }
        }
        double *spare = input;
        input = next_input;
        next_input = spare;
    }
}
