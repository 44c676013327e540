/* On double: interleaved data, 1-D fold, all pairs, data branch, division. */

void project_a_0297(int n, const double *a, double *b) {
    for (int i = 0; i < n; i++) {
        b[i] = 0;
        for (int j = 0; j < n; j++) {
            if (a[3 * j] > 1.0) {
                const double part = a[3 * j] * a[3 * j + 1] + a[3 * j + 2] + a[3 * i] + 0.9 * a[3 * i + 1];
                b[i] += part / a[3 * i + 2];
            }
        }
    }
}
