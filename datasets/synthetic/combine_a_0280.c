/* On double: 1-D map. */

void combine_a_0280(int n, const double *a, double *b) {
    for (int i = 0; i < n; i++) {
        b[i] = a[i];
    }
}
