/* kernels: 5. Arrays of which each thread needs its own. */
#include "../case.h"

static void split(double value, double *whole, double *rest) {
    *whole = (int)value;
    *rest = value - *whole;
}

double subject(int n, int m, double *a, double *work, const double *b) {
    double window[4], kept[3] = {9, 8, 7}, whole = 0, rest = 0, large[1000];
    for (int i = 0; i < n; i++) {
        for (int k = 0; k < 4; k++)
            window[k] = b[i] * k;
        a[i * m] += window[3] - window[1];
    }
    for (int i = 0; i < n; i++) {
        kept[0] = b[i];
        kept[1] = kept[0] + kept[2];
        split(kept[1], &whole, &rest);
        a[i * m] += whole * rest;
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++)
            work[j] = a[i * m + j] + b[i];
        for (int j = 0; j < m; j++)
            a[i * m + j] = work[m - 1 - j];
    }
    for (int i = 0; i < n; i++) {
        double reversed[m];
        for (int j = 0; j < m; j++)
            reversed[m - 1 - j] = a[i * m + j];
        for (int j = 0; j < m; j++)
            a[i * m + j] += j * reversed[j];
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++)
            large[j] = a[i * m + j] / 2;
        for (int j = 0; j < m; j++)
            a[i * m + j] = large[m - 1 - j];
    }
    return kept[0] + 10 * kept[1] + 100 * kept[2] + 1000 * rest;
}

void exercise(void (*version)(void), int n) {
    keep(CALL(n, 5, doubles(5 * n), doubles(5), doubles(n)));
}
