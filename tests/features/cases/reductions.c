/* Reductions into scalars, elements and whole arrays. */
#include <math.h>

double scalars(int n, const double *restrict x, const int *restrict k, double *restrict out) {
    double s = 0, p = 1, top = 0, gain = 1;
    int bits = 0, all = 1, seen = 0;
    for (int i = 0; i < n; i++) s += x[i];                               /* expect: reduction "sum" */
    for (int i = 0; i < n; i++) s = x[i] + (s - 1);                      /* expect: reduction */
    for (int i = 0; i < n; i++) s = x[i] - s;                            /* expect: no */
    for (int i = 0; i < n; i++) s = s * 0.5 + x[i];                      /* expect: no */
    for (int i = 0; i < n; i++) { s += x[i]; out[i] = s; }               /* expect: no */
    for (int i = 0; i < n; i++) { s += gain; gain = gain * x[i] + 2; }   /* expect: no */
    for (int i = 0; i < n; i++) if (x[i] > 0) s += x[i];                 /* expect: reduction */
    for (int i = 0; i < n; i++) if (s < 9) s += x[i];                    /* expect: no */
    for (int i = 0; i < n; i++) if (x[i] > 0) s += x[i]; else s = 0;     /* expect: no */
    for (int i = 0; i < n; i++) p *= x[i];                               /* expect: reduction "product" */
    for (int i = 0; i < n; i++) if (k[i]) p *= x[i]; else p += x[i];     /* expect: no */
    for (int i = 0; i < n; i++) if (x[i] > top) top = x[i];              /* expect: reduction "maximum" */
    for (int i = 0; i < n; i++) if (x[i] > top) top = x[i] + 1;          /* expect: no */
    for (int i = 0; i < n; i++) top = fmin(top, x[i]);                   /* expect: reduction "minimum" */
    for (int i = 0; i < n; i++) bits ^= k[i];                            /* expect: reduction "xor" */
    for (int i = 0; i < n; i++) bits = bits << 1 ^ k[i];                 /* expect: no */
    for (int i = 0; i < n; i++) bits += x[i];                            /* expect: no */
    for (int i = 0; i < n; i++) all = all && k[i];                       /* expect: reduction "logical and" */
    for (int i = 0; i < n; i++) if (k[i]) seen = 1;                      /* expect: reduction "flag" */
    for (int i = 0; i < n; i++) if (k[i]) seen = 1; else if (x[i]) seen = 2; /* expect: no */
    return s + p + top + bits + all + seen;
}

int positions(int n, const float *restrict x, const int *restrict valid) {
    float top = 0;
    int at = 0, records = 0;
    for (int i = 0; i < n; i++) if (x[i] > top) { top = x[i]; at = i; }  /* expect: reduction "position" */
    for (int i = 0; i < n; i++) if (x[i] > top) top = x[i]; else at = i; /* expect: no */
    for (int i = 0; i < n; i++) if (x[i] > top) { top = x[i]; if (valid[i]) at = i; } /* expect: no */
    for (int i = 0; i < n; i++) if (valid[i] && x[i] > top) { top = x[i]; at = i; }   /* expect: reduction */
    for (int i = 0; i < n; i++) if (x[i] > top) { top = x[i]; records++; }            /* expect: no */
    for (int i = 0; i < n; i++)                                          /* expect: reduction "position" */
        for (int j = 0; j < n; j++)                                      /* expect: reduction */
            if (x[i * n + j] > top) { top = x[i * n + j]; at = j; }
    return at + records;
}

float nested(int n, float a[restrict n][n], float *restrict row) {
    float s = 0;
    for (int i = 0; i < n; i++)                                          /* expect: reduction */
        for (int j = 0; j < n; j++) s += a[i][j];                        /* expect: reduction */
    for (int i = 0; i < n; i++) {                                        /* expect: no */
        for (int j = 0; j < n; j++) s += a[i][j];                        /* expect: reduction */
        row[i] = s;
    }
    for (int i = 0; i < n; i++) {                                        /* expect: no */
        for (int j = 0; j < n; j++) s += a[i][j];                        /* expect: reduction */
        s *= 2;
    }
    for (int i = 0; i < n; i++)                                          /* expect: reduction */
        for (int j = 0; j < n; j++) row[j] += a[i][j];                   /* expect: yes */
    return s;
}

static int bump_until(int *count, int n, const int *stop) {
    for (int j = 0; j < n; j++) { count[j]++; if (stop[j]) return count[j]; } /* expect: no */
    return 0;
}

void arrays(int n, const int *restrict bin, int *restrict count, float *restrict w, int *restrict out) {
    for (int i = 0; i < n; i++) count[bin[i]] += 2;                      /* expect: reduction */
    for (int i = 0; i < n; i++) out[i] = count[bin[i]]++;                /* expect: refused */
    for (int i = 0; i < n; i++) { out[i] = count[bin[i]]; count[bin[i]] = i; } /* expect: refused */
    for (int i = 0; i < n; i++) count[bin[i]] = i;                       /* expect: assumed "no value twice" */
    for (int i = 0; i < n; i++) out[i] = count[i % 4]++;                 /* expect: no */
    for (int i = 0; i < n; i++) if (i > count[i % 4]) count[i % 4] = i;  /* expect: reduction "maximum" */
    for (int i = 0; i < n; i++) if (count[i % 4] < 9) count[i % 4]++;    /* expect: no */
    for (int i = 0; i < n; i++) { w[i] += 1; w[i + 1] -= 1; }            /* expect: reduction */
    for (int i = 0; i < n; i++) { w[i] += 1; w[i + 1] *= 2; }            /* expect: no */
    for (int i = 0; i < n; i++) out[i] = bump_until(count, n, bin);      /* expect: refused */
}

/* An update counts only if it starts from the element's current value. */
void stale(int n, const int *restrict from, const int *restrict to, float *restrict w) {
    const float start = w[0];
    for (int i = 0; i < n; i++) w[0] = start + i;                        /* expect: no */
    for (int i = 0; i < n; i++) { float old = w[0]; w[0] = old + i; }    /* expect: reduction */
    for (int i = 0; i < n; i++) {                                        /* expect: refused */
        const float a = w[from[i]], b = w[to[i]];
        w[from[i]] = a - 1;
        w[to[i]] = b + 1;
    }
}

_Bool bools(int n, const int *restrict k) {
    _Bool any = 0, all = 1;
    int low = 2;
    for (int i = 0; i < n; i++) any |= k[i] == 7;                        /* expect: reduction "logical or" */
    for (int i = 0; i < n; i++) all &= k[i];                             /* expect: reduction "logical and" */
    for (int i = 0; i < n; i++) { any |= k[i] == 7; any &= k[i] != 8; }  /* expect: no */
    for (int i = 0; i < n; i++) any ^= k[i];                             /* expect: no */
    for (int i = 0; i < n; i++) low = (low & k[i]) != 0;                 /* expect: no */
    return any && all && low;
}
