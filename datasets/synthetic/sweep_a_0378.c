/* On float: time steps, swapped buffers, 2-D recurrence, transposed access. */

void sweep_a_0378(int n, int m, int steps, float *a, float *next_a, const float *b) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < m; i++) {
            float state = 1;
            for (int j = 0; j < n; j++) {
                state = 0.9f * state + 0.1f * (0.4f + 0.4f * a[j * m + i] * b[i * n + j]);
                next_a[j * m + i] = state;
            }
        }
        float *spare = a;
        a = next_a;
        next_a = spare;
    }
}
