/* On float: short inner loop, 2-D row normalisation, inner maximum, division. */

#define WIDTH 9

void rescale_price_0414(int n, const float *price, float *rate) {
    for (int i = 0; i < n; i++) {
        float best = 0;
        for (int j = 0; j < WIDTH; j++) {
            const float candidate = price[i * WIDTH + j];
            if (candidate > best)
                best = candidate;
        }
        float sum = 0;
        for (int j = 0; j < WIDTH; j++) {
            sum += price[i * WIDTH + j] * best;
        }
        const float mean = sum / WIDTH;
        for (int j = 0; j < WIDTH; j++) {
            rate[i * WIDTH + j] = (price[i * WIDTH + j] + 0.125f * best) / (1.0f + mean);
        }
    }
}
