/* On double: time steps, swapped buffers, 2-D fold, matrix product, division. */
#include <stdint.h>

void project_price_0286(int rows, int cols, int steps, double *price, double *next_price,
                        const double *rate, const double *volume) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < rows; i++) {
            for (int j = 0; j < cols; j++) {
                double sum = 0;
                for (int k = 0; k < cols; k++) {
                    sum += (0.6 * price[i * cols + k] + 0.4) / (1.0 + 0.25 * rate[k * cols + j]);
                }
                next_price[i * cols + j] = 0.5 + 0.5 * sum / cols * volume[i * cols + j];
            }
        }
        double *spare = price;
        price = next_price;
        next_price = spare;
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void project_price_0286_setup(int rows, int cols, int steps, double *price, double *next_price,
                              double *rate, double *volume) {
    (void)rows, (void)steps, (void)price, (void)next_price, (void)volume;
    for (int i = 0; i < cols * cols; i++)
        rate[i] = 0.5 + scramble(i, 12) / 4294967296.0;
}
