/* kernels: 9. Callees that launch kernels, with globals and temporaries of their own. */
#include "../case.h"

#include <stdlib.h>

double dx, energy, peak;

static void measure(int n, const double *a) {
    energy = peak = 0;
    for (int i = 0; i < n; i++) {
        energy += a[i] * dx;
        if (a[i] > peak)
            peak = a[i];
    }
}

static void weigh(int n, double *a) {
    double weights[4], counts[4] = {1, 2};
    for (int k = 0; k < 4; k++)
        weights[k] = a[k] / peak;
    for (int i = 4; i < n; i++)
        counts[i & 3] += a[i];
    const double first = counts[0];
    for (int i = 4; i < n; i++)
        a[i] += weights[i & 3] + counts[i % 2] / first;
}

static void mirror(int n, double *a) {
    double *copy = calloc((size_t)n + 1, sizeof *copy);
    for (int i = 0; i < n; i++)
        copy[i] += a[n - 1 - i];
    for (int i = 0; i < n; i++)
        a[i] = (a[i] + copy[i + 1]) / 2;
    free(copy);
}

static void add_row(int m, double *to, const double *from) {
    for (int j = 0; j < m; j++)
        to[j] += from[j];
}

void subject(int n, double *a, double *b, double **rows) {
    for (int t = 0; t < 2; t++) {
        measure(n, a);
        weigh(n, a);
        mirror(n, a);
    }
    keep(energy);
    for (int r = 1; r < 4; r++)
        add_row(n, rows[r], rows[r - 1]);
    keep(0);
    double *fields[2] = {a, b};
    for (int f = 0; f < 2; f++)
        for (int i = 0; i < n; i++)
            fields[f][i] *= f + 2;
    keep(1);
    for (int i = 0; i < n; i++)
        b[i] -= dx;
}

void exercise(void (*version)(void), int n) {
    n += 4;
    dx = 0.25;
    double *rows[] = {doubles(n), doubles(n), doubles(n), doubles(n)};
    CALL(n, doubles(n), doubles(n), rows);
}
