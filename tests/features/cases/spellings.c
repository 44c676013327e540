/* One loop and its dependent twin, written every way. */
#include <stddef.h>

typedef float real;
#define EACH(i, n) for (int i = 0; i < (n); i++)
#define EACH_2D(i, j, n) EACH(i, n) EACH(j, n)
#define AT(a, i, j) (a)[(i) * n + (j)]
#define SET(x, y) do { (x) = (y); } while (0)
#define UNTIL(end) for (; i != (end);)

#define SPELLINGS_TAKE(name) void name(int n, real *restrict a)
SPELLINGS_TAKE(independent) {
    int i = 0;
    real *p = a, *end = a + n;
    while (i < n) { a[i] = a[i] + 1; i++; }                 /* expect: yes */
    i = 0;
    do a[i] += 1; while (++i < n);                          /* expect: yes */
    for (i = 0;; i++) { if (i >= n) break; i[a]++; }        /* expect: yes */
    for (i = 0; n > i; i = i + 1) *(a + i) = *(i + a) + 1;  /* expect: yes */
    for (i = n; i--;) a[i]++;                               /* expect: yes */
    for (size_t k = n; k-- > 0;) a[k]++;                    /* expect: yes */
    for (size_t k = n; k > 0; k--) a[k - 1]++;              /* expect: yes */
    for (; p != end; ++p) *p += 1;                          /* expect: yes */
    for (p = a; p < end;) *p++ += 1;                        /* expect: yes */
    for (p = a, i = n; i > 0; i--, p++) p[0] = *p + 1;      /* expect: yes */
    i = 0;
    UNTIL(n) a[i++] = 1;                                    /* expect: yes */
    EACH(k, n) SET(a[k], a[k] + 1);                         /* expect: yes */
    EACH_2D(r, c, n) AT(a, r, c) += 1;                      /* expect: yes; yes */
}

SPELLINGS_TAKE(dependent) {
    int i = 0;
    real *p = a, *end = a + n;
    while (i < n) { a[i] = a[i + 1] + 1; i++; }             /* expect: no */
    i = 0;
    do a[i] += a[i + 1]; while (++i < n);                   /* expect: no */
    for (i = 0;; i++) { if (i >= n) break; i[a] = a[i + 1]; } /* expect: no */
    for (i = 0; n > i; i = i + 1) *(a + i) = *(i + a + 1);  /* expect: no */
    for (i = n; i--;) a[i] = a[i + 1];                      /* expect: no */
    for (size_t k = n; k-- > 0;) a[k] = a[k + 1];           /* expect: no */
    for (size_t k = n; k > 0; k--) a[k - 1] = a[k];         /* expect: no */
    for (; p != end; ++p) *p += p[1];                       /* expect: no */
    for (p = a; p < end; p++) { real *q = p + 1; *p = *q; } /* expect: no */
    EACH(k, n) SET(a[k], a[k + 1]);                         /* expect: no */
    EACH_2D(r, c, n) AT(a, r, c) += AT(a, r + 1, c);        /* expect: no; yes */
}
