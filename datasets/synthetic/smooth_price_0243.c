/* On double: time steps, 3-D stencil, much arithmetic, grid sum, transposed access, square root, 3-D map. */
#include <math.h>

void smooth_price_0243(int n, int m, int p, int steps, double *price, double *rate, const double *volume,
                       const double *yield, const double *spread) {
    for (int step = 0; step < steps; step++) {
        for (int i = 1; i < n - 1; i++) {
            for (int j = 1; j < m - 1; j++) {
                for (int k = 1; k < p - 1; k++) {
                    const int at = (i * m + j) * p + k;
                    const double part = price[((i - 1) * m + j - 1) * p + k - 1] + price[((i - 1) * m + j - 1) * p + k];
                    const double part2 = part + price[((i - 1) * m + j - 1) * p + k + 1] + price[((i - 1) * m + j) * p + k - 1];
                    const double part3 = part2 + price[((i - 1) * m + j) * p + k] + price[((i - 1) * m + j) * p + k + 1];
                    const double part4 = part3 + price[((i - 1) * m + j + 1) * p + k - 1] + price[((i - 1) * m + j + 1) * p + k];
                    const double part5 = part4 + price[((i - 1) * m + j + 1) * p + k + 1] + price[(i * m + j - 1) * p + k - 1];
                    const double part6 = part5 + price[(i * m + j - 1) * p + k] + price[(i * m + j - 1) * p + k + 1];
                    const double part7 = part6 + price[(i * m + j) * p + k - 1] + price[(i * m + j) * p + k + 1];
                    const double part8 = part7 + price[(i * m + j + 1) * p + k - 1] + price[(i * m + j + 1) * p + k];
                    const double part9 = part8 + price[(i * m + j + 1) * p + k + 1] + price[((i + 1) * m + j - 1) * p + k - 1];
                    const double part10 = part9 + price[((i + 1) * m + j - 1) * p + k] + price[((i + 1) * m + j - 1) * p + k + 1];
                    const double part11 = part10 + price[((i + 1) * m + j) * p + k - 1] + price[((i + 1) * m + j) * p + k];
                    const double part12 = part11 + price[((i + 1) * m + j) * p + k + 1] + price[((i + 1) * m + j + 1) * p + k - 1];
                    const double part13 = part12 + price[((i + 1) * m + j + 1) * p + k] + price[((i + 1) * m + j + 1) * p + k + 1];
                    const double base = (part13 + price[at]) * (1.0 / 27);
                    const double t = 0.5 + 0.1 * (0.2 + base * (0.25 + base * (0.25 + base * 0.9)));
                    const double base2 = 0.6 * base + 0.2;
                    const double part14 = 0.9 + base2 * (0.4 + base2 * (0.4 + base2 * (0.5 + base2 * 0.6)));
                    const double t2 = 0.2 + t * (0.5 + t * (0.125 + t * (0.9 + t * 0.25)));
                    const double part15 = (0.6 * part14 + 0.2) * t2 * (t2 + 0.25) + 0.4 * (0.5 + base * (0.35 + base * (0.6 + base * 0.75)));
                    rate[at] = 0.5 + 0.02 * (part15 + 0.9 + base2 * (0.3 + base2 * 0.2) - 0.2 * base2);
                }
            }
        }
        double total = 0;
        for (int i = 1; i < n - 1; i++) {
            for (int j = 1; j < m - 1; j++) {
                for (int k = 1; k < p - 1; k++) {
                    const int at = (i * m + j) * p + k;
                    const double part = rate[((i - 1) * m + j) * p + k] + rate[(i * m + j - 1) * p + k];
                    const double part2 = part + rate[(i * m + j) * p + k - 1] + rate[(i * m + j) * p + k + 1];
                    const double part3 = part2 + rate[(i * m + j + 1) * p + k] + rate[((i + 1) * m + j) * p + k];
                    const double here = rate[at];
                    const double base = price[at];
                    const double t = volume[(i * p + k) * m + j];
                    const double t2 = 0.6 * (0.5 + t * (0.6 + t * 0.4));
                    const double t3 = fmin(here + 0.1 * (part3 - 6.0 * here), 1.25);
                    const double t4 = 0.25 + t3 * (0.2 + t3 * (0.4 + t3 * (0.5 + t3 * 0.3)));
                    const double t5 = fmin(0.75 * base + 0.5, 1.25);
                    const double part4 = t4 * (t4 + 0.3) + 0.2 + t5 * (0.4 + t5 * 0.9) - 0.2 * (0.6 + t2 * (0.5 + t2 * (0.35 + t2 * 0.9)));
                    total += 1.0 / sqrt(part4 + 0.75 * base + 0.6);
                }
            }
        }
        const double overall = total / ((double)n * m * p);
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < m; j++) {
                for (int k = 0; k < p; k++) {
                    const int at = (i * m + j) * p + k;
                    const double part = 0.2 + overall * (0.125 + overall * (0.3 + overall * 0.25));
                    const double base = spread[at];
                    const double t = yield[at];
                    const double t2 = rate[at];
                    const double t3 = 0.35 * base + 0.25;
                    const double part2 = 0.9 * (0.3 * (0.25 * (0.35 * t2 * t2 + 0.4) + 0.35) + 0.4) + 0.2;
                    const double part3 = (part2 + 0.2 * t * t) * (0.9 + t3 * (0.2 + t3 * 0.75)) * part;
                    price[at] = 0.5 + 0.05 * (part3 + 0.125 * (0.6 * base + 0.125) + 0.9);
                }
            }
        }
    }
}
