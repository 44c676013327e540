/* On float: short inner loop, 2-D fold, 2-D map, grid sum. */

double project_price_0221(int n, int width, const float *price, float *rate, const float *volume,
                          float *yield) {
    for (int i = 0; i < width; i++) {
        float sum = 0;
        for (int j = 0; j < n; j++) {
            sum += price[j * width + i];
        }
        rate[i] = sum;
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < width; j++) {
            yield[i * width + j] = 0.5f * yield[i * width + j] + 0.5f * (price[i * width + j] + 0.75f * volume[i * width + j]);
        }
    }
    double total = 0;
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < width; j++) {
            total += yield[i * width + j] + volume[i * width + j];
        }
    }
    return total;
}
