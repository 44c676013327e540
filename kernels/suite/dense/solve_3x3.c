/* Many 3 x 3 systems by Cramer's rule; matrices are stored by columns. */
static double triple_product(const double *u, const double *v, const double *w) {
    return u[0] * (v[1] * w[2] - v[2] * w[1]) - u[1] * (v[0] * w[2] - v[2] * w[0]) +
           u[2] * (v[0] * w[1] - v[1] * w[0]);
}

void solve_3x3(int count, const double *a, const double *b, double *x) {
#pragma omp parallel for
    for (int s = 0; s < count; s++) {
        const double *m = &a[9 * s], *rhs = &b[3 * s];
        const double inverse = 1.0 / triple_product(m, m + 3, m + 6);
        x[3 * s] = triple_product(rhs, m + 3, m + 6) * inverse;
        x[3 * s + 1] = triple_product(m, rhs, m + 6) * inverse;
        x[3 * s + 2] = triple_product(m, m + 3, rhs) * inverse;
    }
}
