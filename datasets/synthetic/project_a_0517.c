/* On float: 1-D fold, inner maximum, matrix times vector, data branch. */

void project_a_0517(int n, int m, const float *a, const float *b, float *c) {
    for (int i = 0; i < m; i++) {
        float best = 0;
        for (int j = 0; j < n; j++) {
            if (a[j] > 1.1f) {
                const float candidate = a[j] * b[i * n + j];
                if (candidate > best)
                    best = candidate;
            }
        }
        c[i] += best;
    }
}
