/* On double: 2-D fold, 1-D sliding window. */

#define TAPS 9

void project_price_0331(int n, const double *restrict price, double *restrict rate,
                        const double *restrict volume, double *restrict yield) {
    for (int i = 0; i < n; i++) {
        rate[i] *= 0.5;
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            rate[j] += price[j * n + i] * volume[i];
        }
    }
    for (int i = 0; i < n - TAPS + 1; i++) {
        double sum = 0;
        for (int di = 0; di < TAPS; di++) {
            sum += rate[i + di];
        }
        yield[i] = sum;
    }
}
