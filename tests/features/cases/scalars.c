/* Private scalars, induction variables, recurrences and values used after the loop. */
float total;
int cursor;

float privates(int n, float *restrict a, const float *restrict b) {
    float t = 0, u = 0, last = 0, found = 0;
    for (int i = 0; i < n; i++) { t = b[i]; a[i] = t * t; }              /* expect: yes */
    for (int i = 0; i < n; i++) { a[i] = t * t; t = b[i]; }              /* expect: no "'t'" */
    for (int i = 0; i < n; i++) { if (b[i] > 0) u = 1; else u = 2; a[i] = u; } /* expect: yes */
    for (int i = 0; i < n; i++) { if (b[i] > 0) u = b[i]; a[i] = u; }    /* expect: no */
    for (int i = 0; i < n; i++) if (b[i] > 0) { t = b[i]; a[i] = t; }    /* expect: yes */
    for (int i = 0; i < n; i++) last = b[i];                             /* expect: yes */
    for (int i = 0; i < n; i++) if (b[i] > 0) found = b[i];              /* expect: no "after the loop" */
    return last + found;
}

float last_set(int n, int m, const float *restrict b) {
    float t = 0;
    for (int i = 0; i < n; i++) if (m > 2) t = b[i];                     /* expect: yes */
    for (int i = 0; i < n; i++) {                                        /* expect: yes */
        for (int j = 0; j < m; j++) t = b[i + j];                        /* expect: yes */
        for (int j = 1; j < m; j++) t = 2;                               /* expect: yes */
    }
    for (int i = 0; i < n; i++)                                          /* expect: no */
        for (int j = i; j < m; j++) t = b[i + j];                        /* expect: yes */
    return t;
}

void reused(int n, float a[restrict n][n], const float *restrict b) {
    float t;
    for (int i = 0; i < n; i++) {                                        /* expect: yes */
        for (int j = 0; j < n; j++) { t = b[j]; a[i][j] = t; }           /* expect: yes */
        for (int j = 0; j < i; j++) if (b[j]) { t = b[i]; a[i][j] += t; } /* expect: yes */
    }
}

void inductions(int n, int m, float *restrict a, const float *restrict b) {
    int k = 0, previous = n - 1;
    float x = 0;
    for (int i = 0; i < n; i++) { a[k] = b[i]; k += 2; }                 /* expect: yes */
    for (int i = 0; i < n; i++) { a[k] = b[i]; if (b[i] > 0) k++; }      /* expect: no "'k'" */
    for (int i = 0; i < n; i++) { a[i] = b[previous]; previous = i; }    /* expect: yes */
    for (int i = 0; i < n; i++) { a[i] = x; x += 0.1f; }                 /* expect: assumed "rounds differently" */
    for (int i = 1; i < n; i *= 2) a[i] = 0;                             /* expect: no */
    k = 0;
    for (int i = 0; i < n; i++)                                          /* expect: yes */
        for (int j = 0; j < 8; j++) a[k++] = b[j];                       /* expect: yes */
    for (int i = 0; i < n; i++) {                                        /* expect: no */
        for (int j = 0; j < 8; j++) a[k++] = i;                          /* expect: yes */
        k--;
    }
    k = 0;
    for (int i = 0; i < n; i++)                                          /* expect: yes */
        for (int j = 0; j < m; j++) a[k++] = b[j];                       /* expect: yes */
}

static float peek(void) { return total; }
static int advance(void) { return cursor++; }

void globals(int n, float *restrict a) {
    for (cursor = 0; cursor < n; cursor++) a[cursor] = 0;                /* expect: yes */
    for (int i = 0; i < n; i++) total += a[i];                           /* expect: reduction */
    for (int i = 0; i < n; i++) { total += a[i]; a[i] = peek(); }        /* expect: no */
}

void pointed_at(int n, float *restrict a, const float *weight) {
    for (int i = 0; i < n; i++) total += a[i] * weight[i];               /* expect: reduction */
    for (int i = 0; i < n; i++) total += a[i] * *weight;                 /* expect: assumed "point to 'total'" */
}

void global_in_callee(int n, float *restrict a) {
    for (int i = 0; i < n; i++) a[i] = advance();                        /* expect: no */
}

static void add_to(float *sum, float x) { *sum += x; }

float through_pointers(int n, float *restrict a) {
    float sum = 0, *alias = &sum;
    for (int i = 0; i < n; i++) add_to(&sum, a[i]);                      /* expect: reduction */
    for (int i = 0; i < n; i++) { sum += a[i]; a[i] = *alias; }          /* expect: no */
    for (int i = 0; i < n; i++) { static float kept; a[i] = kept; kept = a[i] * 2 + i; } /* expect: no */
    return sum;
}
