/* GNU extensions and the newer corners of standard C. */
#include <complex.h>
#include <stdarg.h>
#include <stdatomic.h>

#define LARGER(a, b) ({ __typeof__(a) a_ = (a), b_ = (b); a_ > b_ ? a_ : b_; })
#define HALF(x) _Generic((x), float: (x) / 2.0f, default: (x) / 2.0)
typedef float four __attribute__((vector_size(16)));
struct point { union { struct { float x, y; }; float both[2]; }; };

int extensions(int n, int *__restrict__ a, four *restrict v, struct point *restrict p, double complex *restrict z) {
    int top = 0;
    for (int i = 0; i < n; i++) top = LARGER(top, a[i]);                 /* expect: reduction "maximum" */
    for (int i = 0; i < n; i++) a[i] = a[i] ?: 1;                        /* expect: yes */
    for (int i = 0; i < n; i++) a[i] = a[i] ?: a[i + 1];                 /* expect: no */
    for (int i = 0; i < n; i++) if (__builtin_expect(a[i], 0)) a[i] = __builtin_popcount(i); /* expect: yes */
    for (int i = 0; i < n; i++) switch (i) { case 2 ... 2: a[0] = i; }   /* expect: yes */
    for (int i = 0; i < n; i++) switch (i) { case 2 ... 3: a[0] = i; }   /* expect: no */
    for (int i = 0; i < n; i++) v[i] = v[i] * v[i];                      /* expect: yes */
    for (int i = 0; i < n; i++) p[i] = (struct point){.x = HALF(p[i].y)}; /* expect: yes */
    for (int i = 0; i < n; i++) p[i].x = p[i + 1].both[1];               /* expect: yes */
    for (int i = 0; i < n; i++) p[i].x = p[i + 1].both[0];               /* expect: no */
    for (int i = 0; i < n; i++) z[i] = conj(z[i]) * I;                   /* expect: yes */
    for (int i = 0; i < n; i++) __asm__("" : "+r"(top));                 /* expect: unknown "assembly" */
    return top + ({ int s = 0; for (int i = 0; i < n; i++) s += a[i]; s; }); /* expect: reduction */
}

void release(int *);
#define SCOPED __attribute__((cleanup(release)))

void hidden_calls(int n, int *restrict a) {
    int k = 1;
    for (int i = 0; i < n; i++) { int held __attribute__((aligned(8))) = i; } /* expect: yes */
    for (int i = 0; i < n; i++) { int held SCOPED = i; }                 /* expect: unknown "cleanup" */
    for (int i = 0; i < n; i++) a[i] = sizeof(int[k + 1]);               /* expect: yes */
    for (int i = 0; i < n; i++) a[i] = sizeof(int[k = k * 3 + 1]);       /* expect: unknown */
}

void hidden_state(int n, int *restrict a, atomic_int *ticket, va_list args) {
    for (int i = 0; i < n; i++) a[i] = va_arg(args, int);                /* expect: unknown */
    for (int i = 0; i < n; i++) a[i] = atomic_fetch_add(ticket, 1);      /* expect: unknown */
    for (int i = 0; i < n; i++) a[i] = (*ticket)++;                      /* expect: no */
}

void computed_goto(int n, int *restrict a) {
    for (int i = 0; i < n; i++) {                                        /* expect: unknown */
        goto *(a[i] ? &&one : &&two);
    one: a[i] = a[i + 1];
    two:;
    }
}

void variable_lengths(int n, int m, void *memory) {
    typedef float row[m];
    row *grid = memory;
    for (int i = 0; i < n; i++)                                          /* expect: yes */
        for (int j = 0; j < m; j++) grid[i][j] = sizeof(row);            /* expect: yes */
    for (int i = 0; i < n; i++)                                          /* expect: no */
        for (int j = 0; j < m; j++) grid[i][j] = grid[i + 1][j];         /* expect: yes */
}
