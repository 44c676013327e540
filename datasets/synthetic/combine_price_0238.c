/* On double: short outer loop, 2-D map, much arithmetic. */

#define CHANNELS 16

void combine_price_0238(int n, const double *price, const double *rate, const double *volume,
                        const double *yield, const double *spread, double *exposure) {
    for (int i = 0; i < CHANNELS; i++) {
        for (int j = 0; j < n; j++) {
            const double t = spread[i * n + j];
            const double t2 = yield[j];
            const double t3 = 0.75 + t2 * (0.4 + t2 * 0.4);
            const double t4 = 0.125 * price[i * n + j] + 0.3;
            const double t5 = 0.25 * t3 * (t3 + 0.25) + 0.2;
            const double t6 = 0.4 + 0.3 * t5 * (t5 + 0.2);
            const double t7 = 0.3 + 0.4 * (0.125 + t * (0.5 + t * (0.35 + t * 0.3)));
            const double t8 = 0.125 + t7 * (0.3 + t7 * 0.5);
            const double t9 = 0.9 * volume[i * n + j];
            const double t10 = 0.3 + t9 * (0.35 + t9 * 0.25);
            const double part = 0.75 * (0.35 + t8 * (0.2 + t8 * (0.3 + t8 * (0.4 + t8 * 0.75)))) + 0.5;
            const double t11 = 0.25 + t6 * (0.125 + t6 * 0.5);
            const double t12 = 0.4 + 0.2 * part;
            const double t13 = 0.35 + t11 * (0.6 + t11 * 0.75);
            const double part2 = 0.6 * (0.35 * (0.5 * t4 * t4 + 0.9) + 0.3) + 0.4 + 0.125 * rate[i];
            const double part3 = (part2 - 0.2 * t10 * t10 + t13 * (t13 + 0.2)) * (0.5 + t12 * (0.125 + t12 * 0.75));
            exposure[i * n + j] = 0.8 * exposure[i * n + j] + 0.2 * part3;
        }
    }
}
