/* On double: 1-D map, in place. */

void combine_a_0060(int n, double *a) {
    for (int i = 0; i < n; i++) {
        const double t = a[i];
        a[i] = 0.2 + 0.25 * t * t + 0.25;
    }
}
