/* On float: 2-D recurrence, data branch, division. */

void sweep_a_0460(int n, int m, const float *a, const float *b, float *c) {
    for (int i = 0; i < n; i++) {
        float state = 1;
        for (int j = 0; j < m; j++) {
            float value;
            if (a[i * m + j] > 0.75f) {
                value = (state + a[i * m + j]) / b[j];
            } else {
                value = state;
            }
            state = 0.5f + 0.15f * value;
            c[i * m + j] = state;
        }
    }
}
