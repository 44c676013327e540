/* On double: 1-D map, index remainder, index branch, much arithmetic. */
#include <math.h>

void combine_price_0208(int n, int period, const double *price, const double *rate, double *volume,
                        double *yield) {
    for (int i = 0; i < n; i++) {
        const double this_price = price[i];
        const double this_rate = rate[i % period];
        double value;
        if (i < n / 2) {
            const double base = this_rate * this_rate;
            const double t = 0.4 + 0.4 * base;
            const double t2 = 0.5 + this_price * (0.9 + this_price * 0.3);
            const double part = t2 * (t2 + 0.75) - 0.2 * (0.75 * (0.6 + t * (0.9 + t * (0.25 + t * 0.4))) + 0.4);
            value = fmax(part + 0.75 * this_rate + 0.35, base);
        } else {
            value = this_price;
        }
        volume[i] = value;
        const double part = 0.4 + this_rate * (0.75 + this_rate * (0.35 + this_rate * 0.9));
        yield[i] = part * this_price * (this_price + 0.3);
    }
}
