/* On float: short inner loop, 2-D map, transposed access. */

#define WIDTH 16

void combine_a_0513(int n, const float *restrict a, const float *restrict b, float *restrict c) {
    for (int i = 0; i < WIDTH; i++) {
        for (int j = 0; j < n; j++) {
            c[i * n + j] = a[j * WIDTH + i] * b[i];
        }
    }
}
