/* On double: 2-D recurrence, a launch per row, 2-D stencil, libm, square root, 2-D fold, 1-D map. */
#include <math.h>
#include <stdint.h>

static double response_of(double x) {
    return erf(sqrt(1.0 + exp(-x)));
}

void sweep_price_0299(int n, double alpha, const double *price, double *rate, const double *volume,
                      double *yield, double *spread, const double *exposure, double *payoff) {
    for (int i = 1; i < n; i++) {
        for (int j = 1; j < n; j++) {
            const double t = volume[i * n + j];
            const double part = price[i * n + j] + rate[(i - 1) * n + j - 1] + 0.125 + t * (0.5 + t * (0.3 + t * (0.25 + t * 0.4)));
            rate[i * n + j] = 0.5 * rate[(i - 1) * n + j] + 0.5 * (0.3 + 0.15 * part);
        }
    }
    for (int i = 1; i < n - 1; i++) {
        for (int j = 1; j < n - 1; j++) {
            const int at = i * n + j;
            const double part = rate[(i - 1) * n + j] + rate[i * n + j - 1] + rate[i * n + j + 1];
            const double around = part + rate[(i + 1) * n + j];
            const double here = rate[at];
            yield[at] += alpha * response_of(here + 0.2 * (around - 4.0 * here));
        }
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            spread[j] += yield[j * n + i] * exposure[i];
        }
    }
    for (int i = 0; i < n; i++) {
        const double base = 0.2 * 0.6 * spread[i];
        payoff[i] = alpha * (0.25 * base + 0.25 * base);
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void sweep_price_0299_setup(int n, double alpha, double *price, double *rate, double *volume, double *yield,
                            double *spread, double *exposure, double *payoff) {
    (void)alpha, (void)spread, (void)exposure, (void)payoff;
    for (int i = 0; i < n * n; i++)
        price[i] = 0.5 + scramble(i, 10) / 4294967296.0;
    for (int i = 0; i < n * n; i++)
        rate[i] = 0.5 + scramble(i, 11) / 4294967296.0;
    for (int i = 0; i < n * n; i++)
        volume[i] = 0.5 + scramble(i, 12) / 4294967296.0;
    for (int i = 0; i < n * n; i++)
        yield[i] = 0.5 + scramble(i, 13) / 4294967296.0;
}
