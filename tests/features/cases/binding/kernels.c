/* A name means its own file's definition first, then the one that another file exports. */
#include "shared.h"

static float scale(float x) { return 2 * x; }
float hidden(float);

void run(int n, float *restrict a) {
    for (int i = 0; i < n; i++) a[i] = scale(a[i]);         /* expect: yes */
    for (int i = 0; i < n; i++) a[i] = square(a[i]);        /* expect: yes */
    for (int i = 0; i < n; i++) a[i] = smooth(a[i]);        /* expect: no */
    for (int i = 0; i < n; i++) a[i] = hidden(a[i]);        /* expect: unseen_code */
    for (int i = 0; i < n; i++) a[i] = halve(a[i]);         /* expect: yes */
    for (int i = 0; i < 50; i++) table[i] = entry(i);       /* expect: yes */
    for (int i = 0; i < 50; i++) table[i] = entry(i + 1);   /* expect: no */
}
