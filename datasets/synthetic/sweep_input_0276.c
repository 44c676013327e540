/* On double: time steps, swapped buffers, 2-D recurrence. */

void sweep_input_0276(int n, int m, int steps, double *input, double *next_input) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < m; i++) {
            for (int j = 1; j < n; j++) {
                next_input[j * m + i] = 0.5 + 0.3 * next_input[(j - 1) * m + i] * input[j * m + i];
            }
        }
        double *spare = input;
        input = next_input;
        next_input = spare;
    }
}
