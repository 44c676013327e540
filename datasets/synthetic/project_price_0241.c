/* On float: short outer loop, 3-D fold. */

#define CHANNELS 256

void project_price_0241(int n, int m, const float *price, const float *rate, float *volume) {
    for (int i = 0; i < CHANNELS; i++) {
        for (int j = 0; j < n; j++) {
            float sum = 0;
            for (int k = 0; k < m; k++) {
                sum += price[(i * n + j) * m + k] * rate[(i * n + j) * m + k];
            }
            volume[i * n + j] = sum;
        }
    }
}
