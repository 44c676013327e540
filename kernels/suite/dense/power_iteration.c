/* Moves x towards the dominant eigenvector of A; returns the square of its eigenvalue. */
#include <math.h>

double power_iteration(int n, int steps, const double *a, double *x, double *y) {
    double squares = 0.0;
    for (int step = 0; step < steps; step++) {
        squares = 0.0;
#pragma omp parallel for reduction(+ : squares)
        for (int i = 0; i < n; i++) {
            double sum = 0.0;
            for (int j = 0; j < n; j++)
                sum += a[i * n + j] * x[j];
            y[i] = sum;
            squares += sum * sum;
        }
        const double scale = 1.0 / sqrt(squares);
#pragma omp parallel for
        for (int i = 0; i < n; i++)
            x[i] = y[i] * scale;
    }
    return squares;
}
