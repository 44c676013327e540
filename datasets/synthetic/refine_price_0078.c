/* On double: interleaved data, 1-D latency chain, in place, division, 1-D fold, grid sum, libm. */
#include <math.h>

static double mix(double x, double y) {
    const double base = 0.75 * x;
    const double t = 0.3 * base + 0.125;
    const double t2 = tanh(y * y);
    const double t3 = 0.5 + t * (0.6 + t * 0.6);
    const double t4 = 0.35 + t3 * (0.35 + t3 * (0.4 + t3 * (0.25 + t3 * 0.3)));
    const double t5 = 0.5 + 0.3 * x * (x + 0.125);
    const double part = 0.35 + t5 * (0.35 + t5 * (0.75 + t5 * (0.125 + t5 * 0.9)));
    const double t6 = 0.5 + 0.25 * (0.125 + t2 * (0.6 + t2 * (0.3 + t2 * 0.4)));
    const double amount = t4 * t4;
    const double t7 = 0.125 * (0.3 + y * (0.75 + y * 0.5)) + 0.25;
    const double t8 = exp(-exp(-(0.3 + t6 * (0.125 + t6 * (0.6 + t6 * 0.9)))));
    const double t9 = t7 * (t7 + 0.5);
    const double part2 = tanh(0.6 * log(1.0 + base * (base + 0.9)) + 0.4) * (0.3 + t8 * (0.6 + t8 * (0.5 + t8 * 0.2)));
    const double part3 = (part2 + part) * (0.35 + t9 * (0.3 + t9 * (0.4 + t9 * 0.25)));
    return part3 / (1.0 / (1.0 + exp(-amount / (1.0 + amount))));
}

void refine_price_0078(int n, int passes, int m, double *price, const double *rate, const double *volume,
                       double *result) {
    for (int i = 0; i < n; i++) {
        const double this_price = price[2 * i];
        const double this_rate = rate[i];
        double state = 1;
        for (int pass = 0; pass < passes; pass++) {
            const double amount = fmin(state, 1.25);
            state = 0.3 + 0.4 * (amount / (1.0 + amount) * this_price + this_rate);
        }
        price[2 * i] = state;
    }
    double total = 0;
    for (int i = 0; i < m; i++) {
        double sum = 0;
        for (int j = 0; j < n; j++) {
            sum += mix(price[2 * j], volume[i * n + j]);
        }
        total += sum / n;
    }
    *result = total;
}
