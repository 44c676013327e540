/* Callees, the library and code that can't be seen. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

double elsewhere(double);
double constant_elsewhere(double) __attribute__((const));
int expect(int token), parity(int word); /* not the built-ins of the same names */

static double twice(double x) { return x < 0 ? 0 : 2 * x; }
static void copy(double *to, const double *from) { *to = *from; }
static int depth(int n) { return n < 2 ? 1 : depth(n / 2) + 1; }
static double noisy(double x) { return x + rand(); }

void callees(int n, double *restrict a, double (*f)(double)) {
    double (*known)(double) = twice;
    for (int i = 0; i < n; i++) a[i] = twice(a[i]);                      /* expect: yes */
    for (int i = 0; i < n; i++) copy(&a[i], &a[i + n]);                  /* expect: yes */
    for (int i = 0; i < n; i++) copy(&a[i], &a[i + 1]);                  /* expect: no */
    for (int i = 0; i < n; i++) a[i] = depth(i);                         /* expect: unknown "recursive" */
    for (int i = 0; i < n; i++) a[i] = noisy(a[i]);                      /* expect: no "rand" */
    for (int i = 0; i < n; i++) a[i] = elsewhere(a[i]);                  /* expect: unseen_code "elsewhere" */
    for (int i = 0; i < n; i++) a[i] = constant_elsewhere(a[i]);         /* expect: yes */
    for (int i = 0; i < n; i++) a[i] = f(a[i]);                          /* expect: unseen_code */
    for (int i = 0; i < n; i++) a[i] = known(a[i]);                      /* expect: yes */
    for (int i = 0; i < n; i++) a[i] = expect(i);                        /* expect: unseen_code */
    for (int i = 0; i < n; i++) a[i] = parity(i);                        /* expect: unseen_code */
}

void library(int n, double *restrict a, double *restrict b, unsigned *restrict seeds, volatile int *port) {
    for (int i = 0; i < n; i++) a[i] = expf(a[i]) + sqrtl(b[i]) + isnan(b[i]); /* expect: yes */
    for (int i = 0; i < n; i++) a[i] = modf(a[i], &b[i]);                /* expect: yes */
    for (int i = 0; i < n; i++) a[i] = modf(a[i], &a[i + 1]);            /* expect: no */
    for (int i = 0; i < n; i++) memcpy(a + 4 * i, b, 4 * sizeof *a);     /* expect: yes */
    for (int i = 0; i < n; i++) memset(a + 4 * i, i, 5 * sizeof *a);     /* expect: no */
    for (int i = 0; i < n; i++) a[i] = rand_r(&seeds[i]);                /* expect: yes */
    for (int i = 0; i < n; i++) a[i] = rand_r(seeds);                    /* expect: no */
    for (int i = 0; i < n; i++) a[i] = drand48();                        /* expect: no "hidden state" */
    for (int i = 0; i < n; i++) fprintf(stderr, "%g", a[i]);             /* expect: no "in order" */
    for (int i = 0; i < n; i++) free(malloc(8));                         /* expect: no "heap" */
    for (int i = 0; i < n; i++) a[i] = *port;                            /* expect: no "volatile" */
}

void refilled(int n, FILE *file, float *restrict a) {
    int shift[2] = {0, 0};
    for (int i = 0; i < n; i++) a[i] = a[i + shift[1]];                  /* expect: yes */
    fread(&shift[0], sizeof *shift, 2, file);
    for (int i = 0; i < n; i++) a[i] = a[i + shift[1]];                  /* expect: no */
}

static void clear(int *cells, int count) { memset(cells, 0, count * sizeof *cells); }
void cleared_by_callee(int n, float *restrict a) {
    int apart[1] = {n};
    for (int i = 0; i < n; i++) a[i + 1] = a[i + 1 + apart[0]];          /* expect: yes */
    clear(apart, 1);
    for (int i = 0; i < n; i++) a[i + 1] = a[i + 2 + apart[0]];          /* expect: no */
}

void aligned(int n, const float *from) {
    float *to = NULL;
    if (posix_memalign((void **)&to, 64, n * sizeof *to) == 0)
        for (int i = 0; i < n; i++) to[i] = from[i + 1];                 /* expect: yes */
}

float position;
static void move_on(void) { position += 1; }
void moved_by_callee(int n, float *restrict a) {
    const int before = position;
    move_on();
    const int after = position;
    for (int i = 0; i < n; i++) a[i + before] = a[i + after];            /* expect: no */
}
