/* On double: 1-D sliding window. */

#define TAPS 12

void filter_a_0309(int n, double alpha, const double *restrict a, const double *restrict b,
                   double *restrict c) {
    for (int i = 0; i < n - TAPS + 1; i++) {
        double sum = 0;
        for (int di = 0; di < TAPS; di++) {
            sum += a[i + di] * b[di];
        }
        c[i] = alpha * sum;
    }
}
