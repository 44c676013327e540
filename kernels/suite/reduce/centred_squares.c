/* The numerator of a variance: first the mean, then the squared distances from it. */
double centred_squares(int n, const double *x) {
    double sum = 0.0, squares = 0.0;
#pragma omp parallel for reduction(+ : sum)
    for (int i = 0; i < n; i++)
        sum += x[i];
    const double mean = sum / n;
#pragma omp parallel for reduction(+ : squares)
    for (int i = 0; i < n; i++)
        squares += (x[i] - mean) * (x[i] - mean);
    return squares;
}
