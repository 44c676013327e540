/* On float: short inner loop, 2-D recurrence. */

void sweep_samples_0293(int n, int width, const float *restrict samples, float *restrict response) {
    for (int i = 0; i < n; i++) {
        float state = 1;
        for (int j = 0; j < width; j++) {
            state = 0.4f + 0.4f * state * samples[i * width + j];
            response[i * width + j] = state;
        }
    }
}
