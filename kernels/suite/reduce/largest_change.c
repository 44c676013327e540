/* The largest absolute difference between two vectors. */
#include <math.h>

float largest_change(int n, const float *before, const float *after) {
    float largest = 0.0f;
#pragma omp parallel for reduction(max : largest)
    for (int i = 0; i < n; i++) {
        const float change = fabsf(after[i] - before[i]);
        if (change > largest)
            largest = change;
    }
    return largest;
}
