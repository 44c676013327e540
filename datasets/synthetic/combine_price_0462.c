/* On double: array of structs, 1-D map, division, much arithmetic. */
#include <math.h>

typedef struct {
    double x, y;
} Particle;

static double mix(double x, double y) {
    const double base = 0.25 + x * (0.4 + x * (0.3 + x * (0.4 + x * 0.125)));
    const double part = 0.6 * (0.4 * base + 0.9) + 0.25 + 0.4 * (0.25 * y + 0.25);
    return part - 0.2 * (0.2 + y * (0.9 + y * (0.3 + y * 0.35))) + base;
}

static double transfer(double x, double y) {
    const double t = 0.4 * (0.75 * x + 0.3) + 0.3;
    return t * (t + 0.75) + fmin(y * y, 1.25);
}

void combine_price_0462(int n, const Particle *restrict price, double *restrict rate,
                        double *restrict volume, double *restrict yield) {
    for (int i = 0; i < n; i++) {
        const double x = price[i].x;
        const double y = price[i].y;
        const double t = 0.125 * y + 0.25;
        const double t2 = 0.3 + t * (0.75 + t * (0.25 + t * 0.2));
        const double base = x * x;
        const double t3 = 0.9 + t2 * (0.25 + t2 * (0.4 + t2 * (0.35 + t2 * 0.4)));
        const double amount = base / (1.0 + base);
        const double part = (0.35 * base + 0.75) * (0.9 * (0.125 + t3 * (0.75 + t3 * 0.75)) + 0.25);
        const double part2 = part * 0.75 * x * (x + 0.4) + 0.5 * 0.9 * (0.25 * amount / (1.0 + amount) + 0.4);
        rate[i] = part2 / (0.2 * 0.125 * base + 0.4);
        volume[i] = mix(y, x);
        yield[i] = transfer(x, y);
    }
}
