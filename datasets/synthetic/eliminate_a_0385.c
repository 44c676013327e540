/* On float: 2-D elimination, in place, a launch per pivot. */

void eliminate_a_0385(int n, float *a) {
    for (int k = 0; k < n - 1; k++) {
        for (int i = k + 1; i < n; i++) {
            for (int j = k + 1; j < i + 1; j++) {
                a[i * n + j] = 0.4f + 0.25f * (a[i * n + k] * a[j * n + k] + a[i * n + j]);
            }
        }
    }
}
