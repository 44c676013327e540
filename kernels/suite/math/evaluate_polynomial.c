/* Horner's rule at many points. */
void evaluate_polynomial(int n, int degree, const double *coefficient, const double *x, double *y) {
#pragma omp parallel for
    for (int i = 0; i < n; i++) {
        double value = coefficient[degree];
        for (int k = degree - 1; k >= 0; k--)
            value = value * x[i] + coefficient[k];
        y[i] = value;
    }
}
