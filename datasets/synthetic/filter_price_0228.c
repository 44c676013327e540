/* On double: 1-D sliding window, 1-D fold, matrix times vector, libm, inner maximum, much arithmetic. */
#include <math.h>

#define TAPS 20
#define TAPS2 8

void filter_price_0228(int n, const double *price, const double *rate, double *volume, const double *yield,
                       const double *spread, double *exposure, double *payoff) {
    for (int i = 0; i < n - TAPS + 1; i++) {
        double sum = 0;
        for (int di = 0; di < TAPS; di++) {
            sum += price[i + di] * rate[di];
        }
        volume[i] += 0.3 * sum;
    }
    for (int i = 0; i < n; i++) {
        double sum = 0;
        for (int j = 0; j < n; j++) {
            sum += log(1.0 + volume[j] * fmin(yield[j * n + i], 1.25));
        }
        exposure[i] = sum + spread[i];
    }
    for (int i = 0; i < n - TAPS2 + 1; i++) {
        double best = 0;
        for (int di = 0; di < TAPS2; di++) {
            const double base = 0.2 * exposure[i + di];
            const double base2 = 0.9 * 0.6 * 0.3 * base;
            best = fmax(best, 0.2 * 0.3 * base2 + 0.25 * base + 0.75 * base2 + 0.35 * base);
        }
        payoff[i] = best + price[i];
    }
}
