/* On double: 2-D map, index branch. */

void combine_a_0055(int n, double alpha, const double *a, const double *b, double *c) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            const int at = i * n + j;
            double value;
            if (j % 4 != 0) {
                const double gap = a[at] - b[at];
                value = gap * gap;
            } else {
                value = a[at];
            }
            c[at] = alpha * value;
        }
    }
}
