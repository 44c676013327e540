/* On float: short inner loop, time steps, 3-D map, in place. */

#define CHANNELS 256
#define WIDTH 3

void combine_input_0258(int n, int steps, float *input) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < CHANNELS; i++) {
            for (int j = 0; j < n; j++) {
                for (int k = 0; k < WIDTH; k++) {
                    const int at = (i * n + j) * WIDTH + k;
                    const float t = input[at];
                    input[at] = 0.4f + 0.25f * t * (t + 0.35f);
                }
            }
        }
    }
}
