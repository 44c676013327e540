/* The log loss of predicted probabilities against soft targets. */
#include <math.h>

double cross_entropy(int n, const float *target, const float *predicted) {
    double loss = 0.0;
#pragma omp parallel for reduction(+ : loss)
    for (int i = 0; i < n; i++)
        loss -= target[i] * logf(predicted[i]) + (1.0f - target[i]) * logf(1.0f - predicted[i]);
    return loss;
}
