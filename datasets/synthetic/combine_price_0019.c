/* On double: 1-D map, data branch. */

void combine_price_0019(int n, const double *price, double *rate) {
    for (int i = 0; i < n; i++) {
        double value;
        if (price[i] > 1.0) {
            const double t = price[i];
            value = 0.25 + t * (0.6 + t * (0.125 + t * (0.125 + t * 0.25)));
        } else {
            value = price[i];
        }
        rate[i] = value;
    }
}
