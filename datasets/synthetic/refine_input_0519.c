/* On double: 1-D latency chain. */

void refine_input_0519(int n, int passes, const double *input, double *weights) {
    for (int i = 0; i < n; i++) {
        const double this_input = input[i];
        double state = 1;
        for (int pass = 0; pass < passes; pass++) {
            const double part = 0.35 + state * (0.75 + state * (0.2 + state * 0.75)) + 0.75 * this_input;
            state = 0.4 + 0.15 * part;
        }
        weights[i] = state;
    }
}
