/* The inner product of two vectors. */
double dot_product(int n, const double *x, const double *y) {
    double sum = 0.0;
#pragma omp parallel for reduction(+ : sum)
    for (int i = 0; i < n; i++)
        sum += x[i] * y[i];
    return sum;
}
