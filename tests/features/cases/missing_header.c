/* The parser drops what it can't resolve. No loop may vanish, and damaged code gets no yes. */
#include "not_here.h"

typedef unknown_real real;
struct grid { unknown_index size; };
#define DECAY RATE
static int shift = 0;

void lost_statement(int n, float *restrict a) {
    for (int i = 1; i < n; i++) { a[i] = 0; a[i] += a[i - 1] * DECAY; }  /* expect: parse_error */
}
void lost_loop(float *restrict a) {
    for (int i = 0; i < LENGTH; i++) a[i] = 0;                           /* expect: parse_error */
    while (MORE) a++;                                                    /* expect: parse_error */
    do a++; while (MORE);                                                /* expect: parse_error */
    shift = SHIFT;
}
void broken_type(int n, real *restrict a) {
    for (int i = 0; i < n; i++) a[i] = 0;                                /* expect: parse_error */
}
void broken_field(struct grid *g, float *restrict a) {
    for (int i = 1; i < 9; i++) { a[i] = 0; a[i] = a[i - 1] * g->size; } /* expect: parse_error */
}
static void broken_callee(float *a) { a[0] = a[-1] * RATE; }
void caller(int n, float *restrict a) {
    for (int i = 1; i < n; i++) broken_callee(a + i);                    /* expect: parse_error */
}
void assigned_in_lost_code(int n, float *restrict a) {
    for (int i = 0; i < n; i++) a[i] = a[i + shift];                     /* expect: no */
}
void whole(int n, float *restrict a) {
    for (int i = 0; i < n; i++) a[i] = 0;                                /* expect: yes */
}
