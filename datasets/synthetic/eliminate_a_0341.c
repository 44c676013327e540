/* On double: 2-D elimination, in place, a launch per pivot. */

void eliminate_a_0341(int n, double *a) {
    for (int k = 0; k < n - 1; k++) {
        for (int i = k + 1; i < n; i++) {
            for (int j = k + 1; j < n; j++) {
                a[i * n + j] = 0.4 + 0.25 * (a[i * n + k] * a[k * n + j] + a[i * n + j]);
            }
        }
    }
}
