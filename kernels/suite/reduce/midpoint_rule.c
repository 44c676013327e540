/* The integral of a rational function over [0, 1]: arithmetic with no memory traffic. */
static double integrand(double x) {
    return (1.0 + x) / (1.0 + x * x * x);
}

double midpoint_rule(int n) {
    const double width = 1.0 / n;
    double area = 0.0;
#pragma omp parallel for reduction(+ : area)
    for (int i = 0; i < n; i++)
        area += width * integrand((i + 0.5) * width);
    return area;
}
