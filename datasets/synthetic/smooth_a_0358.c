/* On float: time steps, swapped buffers, 1-D stencil. */

void smooth_a_0358(int n, int steps, float *a, float *next_a) {
    for (int step = 0; step < steps; step++) {
        for (int i = 1; i < n; i++) {
            const float around = a[i - 1];
            const float here = a[i];
            const float t = here + 0.2f * (around - here);
            next_a[i] = 0.5f + t * (0.25f + t * 0.25f);
        }
        float *spare = a;
        a = next_a;
        next_a = spare;
    }
}
