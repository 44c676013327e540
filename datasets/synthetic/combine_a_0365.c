/* On float: 1-D map. */

void combine_a_0365(int n, float alpha, const float *a, float *b) {
    for (int i = 0; i < n; i++) {
        b[i] = alpha * a[i];
    }
}
