/* On float: 1-D map, data branch. */

void combine_price_0019(int n, const float *price, float *rate) {
    for (int i = 0; i < n; i++) {
        float value;
        if (price[i] > 1.0f) {
            const float t = price[i];
            value = 0.25f + t * (0.6f + t * (0.125f + t * (0.125f + t * 0.25f)));
        } else {
            value = price[i];
        }
        rate[i] = value;
    }
}
