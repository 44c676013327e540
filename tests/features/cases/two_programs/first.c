float step(float x) { return x + 1; }
void first(int n, float *restrict a) {
    for (int i = 0; i < n; i++) a[i] = step(a[i]); /* expect: yes */
}
