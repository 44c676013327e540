/* A weighted sum of two vectors into a third. */
void blend_vectors(int n, double a, const double *x, double b, const double *y, double *z) {
#pragma omp parallel for
    for (int i = 0; i < n; i++)
        z[i] = a * x[i] + b * y[i];
}
