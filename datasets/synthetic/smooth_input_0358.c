/* On float: time steps, swapped buffers, 1-D stencil. */

void smooth_input_0358(int n, int steps, float *input, float *next_input, const float *weights,
                       const float *hidden) {
    for (int step = 0; step < steps; step++) {
        for (int i = 1; i < n - 1; i++) {
            const float t = (input[i - 1] + input[i + 1] + input[i]) * (1.0f / 3);
            next_input[i] = 0.1f + 0.2f * (0.9f + t * (0.5f + t * (0.3f + t * 0.3f)) + weights[i] + hidden[i]);
        }
        float *spare = input;
        input = next_input;
        next_input = spare;
    }
}
