/* Explicit steps of the heat equation on a rod whose ends are held fixed. */
void heat_rod(int n, int steps, double rate, double *u, double *next) {
    for (int t = 0; t < steps; t++) {
#pragma omp parallel for
        for (int i = 1; i < n - 1; i++)
            next[i] = u[i] + rate * (u[i - 1] - 2.0 * u[i] + u[i + 1]);
#pragma omp parallel for
        for (int i = 1; i < n - 1; i++)
            u[i] = next[i];
    }
}
