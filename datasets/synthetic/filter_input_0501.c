/* On double: 2-D sliding window, inner maximum. */
#include <math.h>

void filter_input_0501(int n, int window, const double *input, double *weights) {
    for (int i = 0; i < n - window + 1; i++) {
        for (int j = 0; j < n - window + 1; j++) {
            double best = 0;
            for (int di = 0; di < window; di++) {
                for (int dj = 0; dj < window; dj++) {
                    best = fmax(best, input[(i + di) * n + j + dj]);
                }
            }
            weights[i * n + j] = best;
        }
    }
}
