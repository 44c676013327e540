/* On double: 2-D row normalisation, grid maximum, much arithmetic. */
#include <math.h>
#include <stdint.h>

static double shape(double x) {
    const double base = 0.4 + x * (0.125 + x * (0.75 + x * 0.4));
    const double t = 0.3 + 0.3 * base;
    const double t2 = 0.3 + 0.3 * base;
    const double part = 0.25 + t2 * (0.25 + t2 * (0.5 + t2 * (0.75 + t2 * 0.35)));
    const double base2 = 0.125 + t * (0.2 + t * (0.25 + t * (0.9 + t * 0.75)));
    const double part2 = (0.4 * (0.6 * base2 + 0.75) + 0.5) * (0.5 * (0.9 * part + 0.4) + 0.125);
    const double part3 = part2 + 0.125 * 0.4 * fmin(0.125 * part + 0.75, 1.25) + part;
    return part3 + 0.4 * base2;
}

static double response_of(double x, double y) {
    const double t = fmin(x, 1.25);
    const double base = 0.75 * y + 0.75;
    const double base2 = 0.6 * base;
    const double t2 = 0.5 + 0.15 * base2;
    const double part = 0.75 + t2 * (0.25 + t2 * (0.9 + t2 * (0.75 + t2 * 0.35)));
    const double t3 = t * (t + 0.2);
    const double t4 = 0.2 + t3 * (0.3 + t3 * 0.2);
    const double part2 = 0.75 + t4 * (0.75 + t4 * (0.2 + t4 * 0.3)) + 0.25 * (0.35 * base + 0.2) + 0.35;
    return part2 + 0.4 * (0.5 * base2 + 0.9) + part;
}

void rescale_price_0193(int n, const double *restrict price, double *restrict result) {
    double peak = 0;
    for (int i = 0; i < n; i++) {
        double sum = 0;
        for (int j = 0; j < n; j++) {
            sum += shape(price[j * n + i]);
        }
        const double mean = sum / n;
        for (int j = 0; j < n; j++) {
            peak = fmax(peak, response_of(price[j * n + i], mean));
        }
    }
    *result = peak;
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void rescale_price_0193_setup(int n, double *price, double *result) {
    (void)result;
    for (int i = 0; i < n * n; i++)
        price[i] = 0.5 + scramble(i, 10) / 4294967296.0;
}
