#include "shared.h"

float table[100];
static float state;

float scale(float x) { return state = state * x + 1; }
float square(float x) { return x * x; }
float smooth(float x) { return scale(x); }
float entry(int i) { return table[i]; }
static float hidden(float x) { return x; }

void own(int n, float *restrict a) {
    for (int i = 0; i < n; i++) a[i] = scale(a[i]);         /* expect: no */
    for (int i = 0; i < n; i++) a[i] = hidden(a[i]);        /* expect: yes */
}
