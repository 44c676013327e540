/* kernels: 14. Every way to count iterations, and counters that are used after their loop. */
#include "../case.h"

#include <stddef.h>

int subject(int n, const float *a, float *b, float *c, double *d, unsigned char *e) {
    int i, j = -5, k, left = n;
    const float *from = a, *const end = a + n;
    float *to = b;
    while (from < end)
        *to++ = 2 * *from++;
    for (i = n - 1; i >= 0; i -= 3)
        b[i] += (float)i;
    const int below = i;
    for (size_t s = (size_t)n; s-- > 0;)
        c[s] = b[s] - a[s];
    for (int p = 0, q = n - 1, half = n / 2; p < half; p++, q--)
        b[p] = c[q] + (float)half;
    for (k = 0, i = 0; i < n; i++) {
        if (a[i] > 2)
            c[k] = 1;
        k++;
        if (a[i] < 1)
            continue;
        b[i] *= 3;
    }
    while (left--)
        c[left] += a[left];
    double x = 0.5, last = -1;
    for (i = 0; i < n; i++, x += 0.25)
        d[i] = x * b[i];
    for (i = 0; i < n; i++) {
        last = d[i] + 1;
        d[i] = last * last;
    }
    for (unsigned char u = 0; u < (n < 250 ? n : 250); u++)
        e[u] ^= u;
    for (int m = 0;; m++) {
        if (m >= n)
            break;
        d[m] += c[m];
    }
    for (i = 0; i < n / 4; i++)
        for (j = 0; j < n % 4; j++)
            d[4 * i + j] += j;
    if (n > 0) {
        int m = 0;
        do
            c[m] *= 0.5F;
        while (++m < n);
    }
    if (n > 5)
        for (int m = 0; m <= n - 5; m += 5)
            b[m] = -b[m];
    else
        for (int m = 0; m != n; ++m)
            b[m] = 7;
    return below + 10 * i + 100 * j + 1000 * k + (int)last;
}

void exercise(void (*version)(void), int n) {
    keep(CALL(n, floats(n), floats(n), floats(n), doubles(n), bytes(n)));
}
