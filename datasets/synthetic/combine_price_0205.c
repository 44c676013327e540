/* On float: interleaved data, 1-D map, grid sum. */
#include <math.h>

double combine_price_0205(int n, const float *price, float *rate, float *volume) {
    double total = 0;
    for (int i = 0; i < n; i++) {
        const float this_price = price[3 * i];
        const float this_price2 = price[3 * i + 1];
        const float this_price3 = price[3 * i + 2];
        const float gap = this_price - this_price2;
        total += (float)fabs(gap * gap - this_price3);
        rate[i] = this_price2 * this_price3;
        volume[i] = (float)fabs(this_price3 - this_price);
    }
    return total;
}
