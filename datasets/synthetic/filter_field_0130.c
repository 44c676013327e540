/* On double: 1-D sliding window, data branch. */
#include <math.h>

#define TAPS 4

void filter_field_0130(int n, const double *field, const double *charge, double *potential) {
    for (int i = 0; i < n - TAPS + 1; i++) {
        double sum = 0;
        for (int di = 0; di < TAPS; di++) {
            sum += field[i + di] * charge[di];
        }
        double value;
        if (field[i] > 1.25) {
            value = fmin(sum / TAPS, 1.25);
        } else {
            value = sum / TAPS;
        }
        potential[i] = value;
    }
}
