/* Pointers that may or may not overlap, structs and tables of rows. */
#include <stdlib.h>
#include <string.h>

float left[100], right[100];

void plain(int n, float *to, const float *from, const int *whole, const char *bytes) {
    for (int i = 0; i < n; i++) to[i] = from[i];            /* expect: assumed "'from' and 'to' don't overlap" */
    for (int i = 0; i < n; i++) to[i] = whole[i];           /* expect: yes */
    for (int i = 0; i < n; i++) to[i] = bytes[i];           /* expect: assumed */
    for (int i = 0; i < 99; i++) left[i] = right[i + 1];    /* expect: yes */
    for (int i = 0; i < 99; i++) left[i] = from[i + 1];     /* expect: assumed */
}

static float own_gain, pointed_gain;
float *where_gain(float gain) { own_gain = gain; return &pointed_gain; }

void file_scalars(int n, float *to) {
    for (int i = 0; i < n; i++) to[i] = own_gain;           /* expect: yes */
    for (int i = 0; i < n; i++) to[i] = pointed_gain;       /* expect: assumed */
}

void aliases(int n, int flip, float *restrict a, float *restrict b) {
    float *next = a + 1, *either = flip ? a : b, *other = flip ? b : a, *fresh = malloc(n * sizeof *fresh);
    for (int i = 0; i < n; i++) next[i] = a[i + 1];         /* expect: yes */
    for (int i = 0; i < n; i++) next[i] = a[i];             /* expect: no */
    for (int i = 0; i < n; i++) either[i] = other[i + 1];   /* expect: yes */
    for (int i = 0; i < n; i++) either[i] = a[i + 1];       /* expect: refused */
    for (int i = 0; i < n; i++) fresh[i] = a[i + 1];        /* expect: yes */
    for (int i = 0; i < n; i++) a[i] = ((int *)a)[i];       /* expect: yes */
    for (int i = 0; i < n; i++) a[i] = ((short *)a)[i];     /* expect: no */
    for (int t = 0; t < n; t++) {                           /* expect: no */
        for (int i = 0; i < n; i++) a[i] = b[i + 1];        /* expect: yes */
        float *swap = a; a = b; b = swap;
    }
}

void block_restrict(int n, float *a, float *b) {
    {
        float *restrict only = a;
        only[0] = 0;
    }
    for (int i = 0; i < n; i++) a[i] = b[i + 1];            /* expect: assumed */
}

void function_restrict(int n, float *a, float *b) {
    float *restrict only = a;
    for (int i = 0; i < n; i++) only[i] = b[i + 1];         /* expect: yes */
}

struct vector { float *restrict items, *restrict spare; };
void restrict_fields(int n, struct vector *to, struct vector *from) {
    for (int i = 0; i < n; i++) to->items[i] = to->spare[i + 1];   /* expect: yes */
    for (int i = 0; i < n; i++) to->items[i] = from->items[i + 1]; /* expect: assumed */
}

void found_by_library(const char *text) {
    char line[80], copy[80];
    char *same = strcpy(line, text), *rest = strchr(line, ' ');
    for (int i = 0; i < 40; i++) line[i] = rest[i];         /* expect: refused */
    for (int i = 0; i < 40; i++) line[i] = same[i + 1];     /* expect: no */
    for (int i = 0; i < 40; i++) copy[i] = rest[i];         /* expect: yes */
}

void stored_away(int n, float **slot) {
    float a[64], b[64], *p = a;
    for (int t = 0; t < n; t++) { *slot = p; p = t & 1 ? p : b; }  /* expect: no */
    for (int i = 0; i < 60; i++) b[i] = (*slot)[i + 1];     /* expect: assumed */
}

void overwritten(int n, int j, int *shift, int *table, float *restrict a) {
    *shift = 0;
    table[j] = 1;
    const int by = *shift;
    for (int i = 0; i < n; i++) a[i] = a[i + by];           /* expect: refused */
}

struct body { float x, v; int tag : 4, mark : 4; union { int i; float f; } u; };
void structs(int n, struct body *restrict p) {
    for (int i = 0; i < n; i++) p[i].x += p[i + 1].v;       /* expect: yes */
    for (int i = 0; i < n; i++) p[i].x += p[i + 1].x;       /* expect: no */
    for (int i = 0; i < n; i++) p[i] = p[i + n];            /* expect: yes */
    for (int i = 0; i < n; i++) { struct body next = p[i + 1]; p[i].x = next.x; } /* expect: no */
    for (int i = 0; i < n; i++) p[i].u.f = p[i + 1].u.i;    /* expect: no */
    for (int i = 0; i < n; i++) p[i].tag = p[i + 1].mark;   /* expect: no */
}

struct floor { struct body *bodies; };
struct tower { struct floor *floors; int height, width; };
void rows(int n, double **m, struct tower *t) {
    for (int i = 0; i < n; i++)                             /* expect: assumed "separate memory" */
        for (int j = 0; j < n; j++) m[i][j] *= 2;           /* expect: yes */
    for (int i = 1; i < n; i++)                             /* expect: no */
        for (int j = 0; j < n; j++) m[i][j] = m[i - 1][j];  /* expect: assumed */
    for (int f = 0; f < t->height; f++)                     /* expect: assumed */
        for (int b = 0; b < t->width; b++)                  /* expect: yes */
            t->floors[f].bodies[b].x = t->floors[f].bodies[b].v;
}

void indirect(int n, const int *restrict at, float *restrict a, const float *restrict b) {
    for (int i = 0; i < n; i++) a[i] = b[at[i]];            /* expect: yes */
    for (int i = 0; i < n; i++) a[i] = a[at[i]];            /* expect: unknown */
    for (int i = 0; i < n; i++) a[at[i]] = b[i];            /* expect: assumed "'at[]' holds no value twice" */
    for (int i = 0; i < n; i++)                             /* expect: assumed "never decrease" */
        for (int k = at[i]; k < at[i + 1]; k++) a[k] = b[i]; /* expect: yes */
}

/* If `marks` and `shift` are one, the second step reads another element than it writes. */
void shift_read_again(int n, int steps, int *marks, const int *shift, float *restrict v) {
    const int first = *shift;
    for (int t = 0; t < steps; t++) { /* expect: no unknown assumed */
        for (int i = 0; i < n; i++)   /* expect: no unknown */
            v[i + first] = v[i + *shift] + 1;
        marks[t] = t + 1;
    }
}
