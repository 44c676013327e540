/* On float: short outer loop, time steps, 2-D recurrence. */

void sweep_density_0295(int channels, int n, int steps, float *restrict density, float *restrict pressure) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < channels; i++) {
            float state = 1;
            for (int j = 0; j < n; j++) {
                state = 0.95f * state + 0.05f * density[i * n + j];
                pressure[i * n + j] = state;
            }
        }
        for (int i = 0; i < channels; i++) {
            for (int j = 1; j < n; j++) {
                density[i * n + j] = 0.5f + 0.3f * density[i * n + j - 1] * pressure[i * n + j];
            }
        }
    }
}
