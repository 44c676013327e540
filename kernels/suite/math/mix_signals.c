/* Multiplies two interleaved complex signals. */
void mix_signals(int n, const float *restrict a, const float *restrict b, float *restrict out) {
#pragma omp parallel for
    for (int i = 0; i < n; i++) {
        out[2 * i] = a[2 * i] * b[2 * i] - a[2 * i + 1] * b[2 * i + 1];
        out[2 * i + 1] = a[2 * i] * b[2 * i + 1] + a[2 * i + 1] * b[2 * i];
    }
}
