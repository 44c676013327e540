/* On float: 1-D map, in place, upsampling. */

void combine_input_0142(int n, float *input, const float *weights, float *hidden) {
    for (int i = 0; i < n; i++) {
        const float this_input = input[i];
        const float this_weights = weights[i / 2];
        const float t = 0.4f + 0.25f * this_input * (this_input + 0.5f);
        const float part = 0.6f + t * (0.25f + t * (0.3f + t * (0.25f + t * 0.125f)));
        const float base = this_weights * this_weights;
        const float t2 = 0.4f + 0.4f * base;
        const float part2 = part + 0.9f * (0.4f * (0.4f + t2 * (0.35f + t2 * 0.9f)) + 0.5f);
        input[i] = 0.5f + 0.1f * part2 * base;
        hidden[i] = this_weights * (this_weights + 0.4f) + this_input;
    }
}
