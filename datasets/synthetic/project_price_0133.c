/* On float: time steps, 2-D fold, matrix product, index branch. */

void project_price_0133(int n, int steps, float *restrict price, float *restrict rate,
                        float *restrict volume) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < n; j++) {
                float sum = 0;
                for (int k = 0; k < n; k++) {
                    if (i != k) {
                        sum += price[i * n + k] * price[k * n + j];
                    }
                }
                rate[i * n + j] = 0.5f + 0.3f * sum / n;
            }
        }
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < n; j++) {
                float sum = 0;
                for (int k = 0; k < n; k++) {
                    sum += rate[i * n + k] * rate[j * n + k];
                }
                volume[i * n + j] = 0.5f + 0.4f * sum / n;
            }
        }
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < n; j++) {
                float sum = 0;
                for (int k = 0; k < n; k++) {
                    sum += volume[i * n + k] * volume[j * n + k];
                }
                price[i * n + j] = 0.5f * price[i * n + j] + 0.5f * (0.5f + 0.4f * sum / n);
            }
        }
    }
}
