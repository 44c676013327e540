/* On float: 3-D map, transposed access. */

void combine_rain_0439(int n, int m, int p, const float *restrict rain, const float *restrict soil,
                       float *restrict runoff, float *restrict slope, float *restrict moisture) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < p; j++) {
            for (int k = 0; k < m; k++) {
                const int at = (i * m + k) * p + j;
                const float this_rain = rain[at];
                const float this_soil = soil[(i * p + j) * m + k];
                runoff[(i * p + j) * m + k] = 0.9f * this_rain + 0.5f + this_soil;
                slope[(i * p + j) * m + k] = this_soil * this_rain;
                moisture[(i * p + j) * m + k] = this_rain + 0.9f * this_soil;
            }
        }
    }
}
