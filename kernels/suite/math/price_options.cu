#include "../device.cuh"

static __device__ double normal_cdf(double x) {
    return 0.5 * erfc(-x * 0.7071067811865476);
}

KERNEL void price_options_kernel(int n, double rate, const double *spot, const double *strike,
                                 const double *years, const double *volatility, double *call, double *put) {
    const int i = THREAD_X;
    if (i >= n)
        return;
    const double spread = volatility[i] * sqrt(years[i]);
    const double d1 = (log(spot[i] / strike[i]) + rate * years[i]) / spread + 0.5 * spread;
    const double discounted = strike[i] * exp(-rate * years[i]);
    call[i] = spot[i] * normal_cdf(d1) - discounted * normal_cdf(d1 - spread);
    put[i] = call[i] - spot[i] + discounted;
}
