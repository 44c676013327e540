/* Black-Scholes prices of European calls and puts. */
#include <math.h>

static double normal_cdf(double x) {
    return 0.5 * erfc(-x * 0.7071067811865476);
}

void price_options(int n, double rate, const double *spot, const double *strike, const double *years,
                   const double *volatility, double *call, double *put) {
#pragma omp parallel for
    for (int i = 0; i < n; i++) {
        const double spread = volatility[i] * sqrt(years[i]);
        const double d1 = (log(spot[i] / strike[i]) + rate * years[i]) / spread + 0.5 * spread;
        const double discounted = strike[i] * exp(-rate * years[i]);
        call[i] = spot[i] * normal_cdf(d1) - discounted * normal_cdf(d1 - spread);
        put[i] = call[i] - spot[i] + discounted;
    }
}
