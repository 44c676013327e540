/* The sum of absolute values. */
#include <math.h>

float sum_magnitudes(int n, const float *x) {
    float sum = 0.0f;
#pragma omp parallel for reduction(+ : sum)
    for (int i = 0; i < n; i++)
        sum += fabsf(x[i]);
    return sum;
}
