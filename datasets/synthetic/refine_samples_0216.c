/* On double: 1-D latency chain, in place, square root. */
#include <math.h>

void refine_samples_0216(int n, int passes, double *restrict samples) {
    for (int i = 0; i < n; i++) {
        const double this_samples = samples[i];
        double state = 1;
        for (int pass = 0; pass < passes; pass++) {
            state = 0.8 * (sqrt(0.3 * state + 0.6) + 0.9 * this_samples) - 0.5;
        }
        samples[i] = state;
    }
}
