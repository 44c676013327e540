/* The logistic function of floats, computed in double as unsuffixed C does. */
#include <math.h>

void logistic_in_place(int n, float *x) {
#pragma omp parallel for
    for (int i = 0; i < n; i++)
        x[i] = (float)(1.0 / (1.0 + exp(-(double)x[i])));
}
