/* Loop tests, jumps and switches. */
#include <stdlib.h>

void exits(int n, float *restrict a, const int *restrict key) {
    for (int i = 0; i < n; i++) { if (key[i]) continue; a[i] = 0; }      /* expect: yes */
    for (int i = 0; i < n; i++) { if (key[i]) break; a[i] = 0; }         /* expect: no */
    for (int i = 0; i < n; i++) { a[i] = 0; if (key[i]) break; }         /* expect: no "end early" */
    for (int i = 0; i < n; i++) { if (key[i]) goto next; a[i] = 0; next:; } /* expect: yes */
    for (int i = 0; i < n; i++) { if (key[i]) abort(); a[i] = 0; }       /* expect: assumed "never fails" */
    for (int i = 0; key[i]; i++) a[i] = 0;                               /* expect: no */
    for (int i = 0; i < n; i++) { if (key[i]) goto out; a[i] = 0; }      /* expect: no */
out:
    for (int i = 0; i < n; i++) { if (key[i]) return; a[i] = 0; }        /* expect: no */
    for (int i = 0; i < n; i++)                                          /* expect: yes */
        for (int j = 0; j < n; j++) { a[i] += j; if (key[j]) break; }    /* expect: no */
}

void switches(int n, float *restrict a, const int *restrict key) {
    float t = 0;
    for (int i = 0; i < n; i++) {                                        /* expect: yes */
        switch (key[i]) { case 0: t = 1; break; case 1: t = 2; case 2: t = 4; break; default: t = 3; }
        a[i] = t;
    }
    for (int i = 0; i < n; i++) {                                        /* expect: no "'t'" */
        switch (key[i]) { case 0: t = 1; break; case 1: t = 2; }
        a[i] = t;
    }
    for (int i = 1; i < n; i++)                                          /* expect: yes */
        switch (i % 2) { case 0: a[i] = a[i - 1]; break; case 1: continue; }
    for (int i = 1; i < n; i++)                                          /* expect: no */
        switch (i % 2) { case 1: t = 0; case 0: a[i] = a[i - 1]; }
}

void unrolled_by_switch(int n, float *restrict to, const float *restrict from) {
    int turns = (n + 1) / 2;
    switch (n % 2) {
    case 0: do { *to++ = *from++;                                        /* expect: unknown */
    case 1:      *to++ = *from++; } while (--turns > 0);
    }
}

void retried(int n) {
    float a[64], b[64], *from = b;
again:
    for (int i = 0; i < 60; i++) a[i] = from[i + 1];                     /* expect: assumed */
    from = a;
    if (n-- > a[0]) goto again;                                          /* expect: unknown "goto" */
}

/* A test with several parts proves less than each part would alone. */
void compound_tests(int n, int skip, int step, float *restrict a) {
    for (int i = 0; i != n; i++) a[i] = 0;                               /* expect: yes */
    for (int i = 0; i < n && i < skip; i++) a[i] = 0;                    /* expect: yes */
    for (int i = 0; i < n; i += step) a[i] = 0;                          /* expect: yes */
    for (int i = 0; i < n && i >= 0; i += step) a[i] = a[i + step];      /* expect: refused */
    for (int i = 0; i < n && i != -1; i++) a[i] = a[i + 1];              /* expect: no */
    for (int i = 0; i < 9 && i != 3; i += 2) a[i] = a[i + 4];            /* expect: no */
    for (int i = 0; i < n; i++)                                          /* expect: no */
        for (int j = 0; j != -1; j++) { a[j] = i; if (j > n) break; }    /* expect: no */
}

void final_values(int n, float *restrict a) {
    for (int i = 0; i < n; i++) {                                        /* expect: yes */
        int j;
        for (j = 0; j < i; j++) {}                                       /* expect: yes */
        a[j] = i;
    }
    for (int i = 0; i < n; i++) {                                        /* expect: refused */
        int j;
        for (j = 0; j < i && j * j < 5; j++) {}                          /* expect: yes */
        a[j] = i;
    }
}

/* The test runs once more than the body. */
void last_test(int n, float *restrict a) {
    for (int i = 0; i < n; i++)                                          /* expect: refused */
        for (int j = 0; a[4 * i + j] = i, j < 4; j++) {}                 /* expect: yes */
    for (int i = 0; i < n; i++) {                                        /* expect: no */
        int j = 0;
        do a[4 * i + j] = i; while (j++ < 4);                            /* expect: yes */
    }
    for (int i = 0; i < n; i++) {                                        /* expect: yes */
        int j = 0;
        do a[4 * i + j] = i; while (++j < 4);                            /* expect: yes */
    }
}

void unreachable(int n, float *a) {
    if (0) for (int i = 0; i < n; i++) a[i] = 0;                         /* expect: yes */
    return;
    for (int i = 0; i < n; i++) a[i] = a[i + 1];                         /* expect: no */
}
