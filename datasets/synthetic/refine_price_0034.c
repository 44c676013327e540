/* On double: 1-D latency chain, in place. */

#define PASSES 256

void refine_price_0034(int n, double *price) {
    for (int i = 0; i < n; i++) {
        const double this_price = price[i];
        double state = 1;
        for (int pass = 0; pass < PASSES; pass++) {
            state = 0.8 * (0.125 * state + 0.125 + this_price);
        }
        price[i] = state;
    }
}
