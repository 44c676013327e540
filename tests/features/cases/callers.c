/* The pointers that callers really pass. */
float x[100], y[100];

#define SHIFT(name) void name(int n, float *to, const float *from)
static SHIFT(apart) { for (int i = 0; i < n; i++) to[i] = from[i + 1]; }    /* expect: yes */
static SHIFT(together) { for (int i = 0; i < n; i++) to[i] = from[i + 1]; } /* expect: no "passes overlapping" */
static SHIFT(in_place) { for (int i = 0; i < n; i++) to[i] = from[i] + 1; } /* expect: yes */
static SHIFT(halves) { for (int i = 0; i < n; i++) to[i] = from[i]; }       /* expect: yes */
static SHIFT(overlaid) { for (int i = 0; i < n; i++) to[i] = from[i]; }     /* expect: no */
static SHIFT(inner) { for (int i = 0; i < n; i++) to[i] = from[i + 1]; }    /* expect: no */
static SHIFT(outer) { inner(n, to, from); }
static SHIFT(callback) { for (int i = 0; i < n; i++) to[i] = from[i + 1]; } /* expect: assumed */
SHIFT(exported) { for (int i = 0; i < n; i++) to[i] = from[i + 1]; }        /* expect: assumed */
static SHIFT(uncalled) { for (int i = 0; i < n; i++) to[i] = from[i + 1]; } /* expect: assumed */
static SHIFT(last_words) { for (int i = 0; i < n; i++) to[i] = from[i + 1]; } /* expect: assumed */
static SHIFT(rebound) {
again:
    for (int i = 0; i < 50; i++) to[i] = from[i + 1];                       /* expect: assumed */
    from = to;
    if (n--) goto again;                                                    /* expect: unknown */
}

void (*hook)(int, float *, const float *) = callback;

void drive(int n) {
    apart(n, x, y);
    apart(n, y, x);
    together(n, x, y);
    together(n, x, x);
    in_place(n, x, x);
    halves(n, x, x + n);
    overlaid(50, x, x + 49);
    outer(n, y, y);
    callback(n, x, y);
    exported(n, x, y);
    rebound(n, x, y);
    last_words(n, x, y);
    for (int i = 0; i < n; i++)                                             /* expect: assumed */
        if (x[i] < 0) { last_words(n, x, x); __builtin_abort(); }
}
