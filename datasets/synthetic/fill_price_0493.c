/* On float: array of structs, 1-D fill, 1-D map, grid maximum, grid sum. */

typedef struct {
    float x, y;
} Particle;

void fill_price_0493(int n, float alpha, Particle *price, const float *rate, const float *volume,
                     const float *yield, float *spread, float *exposure, const float *payoff,
                     const float *margin, float *hedge) {
    for (int i = 0; i < n; i++) {
        price[i].x = 0.2f * (0.5f + 0.01f * (float)((i + 1) % 100)) + 0.9f;
    }
    float peak = 0;
    for (int i = 0; i < n; i++) {
        const float gap = price[i].x - rate[i];
        const float candidate = gap * gap;
        if (candidate > peak)
            peak = candidate;
    }
    double total = 0;
    for (int i = 0; i < n; i++) {
        const float x = price[i].x;
        const float y = price[i].y;
        const float this_volume = volume[i];
        const float this_yield = yield[i];
        total += alpha * (x * y + this_volume) * this_yield * peak;
        spread[i] = y + this_volume;
        exposure[i] = this_volume - 0.2f * this_yield;
    }
    const float overall = total / n;
    for (int i = 0; i < n; i++) {
        hedge[i] = (price[i].x + price[i].y) * payoff[i] * margin[i] + overall;
    }
}
