/* On double: 3-D map, grid maximum. */
#include <math.h>

double combine_a_0148(int n, const double *a) {
    double peak = 0;
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            for (int k = 0; k < n; k++) {
                const int at = (i * n + j) * n + k;
                peak = fmax(peak, a[at]);
            }
        }
    }
    return peak;
}
