/* A finite impulse response filter; the input has taps - 1 extra samples. */
void fir_filter(int n, int taps, const float *in, const float *weight, float *out) {
#pragma omp parallel for
    for (int i = 0; i < n; i++) {
        float sum = 0.0f;
        for (int k = 0; k < taps; k++)
            sum += weight[k] * in[i + k];
        out[i] = sum;
    }
}
