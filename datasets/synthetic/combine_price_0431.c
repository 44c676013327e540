/* On float: 1-D map. */

void combine_price_0431(int n, const float *price, const float *rate, float *volume, float *yield,
                        float *spread) {
    for (int i = 0; i < n; i++) {
        const float this_price = price[i];
        const float this_rate = rate[i];
        volume[i] = this_price + this_rate;
        yield[i] = this_rate * this_price;
        spread[i] = this_price + this_rate;
    }
}
