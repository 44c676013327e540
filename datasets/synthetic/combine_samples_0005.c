/* On double: 4-D map, data branch. */
#include <math.h>

void combine_samples_0005(int n, const double *samples, const double *response, double *spectrum,
                          double *envelope) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            for (int k = 0; k < n; k++) {
                for (int l = 0; l < n; l++) {
                    const int at = ((i * n + j) * n + k) * n + l;
                    const double this_samples = samples[at];
                    const double this_response = response[at];
                    double value;
                    if (samples[at] > 1.0) {
                        value = this_samples + this_response;
                    } else {
                        value = this_samples;
                    }
                    spectrum[at] = 0.5 * spectrum[at] + 0.5 * value;
                    envelope[at] = fmax(this_response, this_samples);
                }
            }
        }
    }
}
