/* On double: time steps, 2-D stencil, data branch, 2-D row normalisation, 2-D map. */
#include <stdint.h>

void smooth_field_0029(int n, int steps, double *field, const uint8_t *active, double *charge,
                       double *potential, const double *current) {
    for (int step = 0; step < steps; step++) {
        for (int i = 1; i < n - 1; i++) {
            for (int j = 1; j < n - 1; j++) {
                const double part = field[(i - 1) * n + j] + field[i * n + j - 1] + field[i * n + j + 1];
                const double around = part + field[(i + 1) * n + j];
                const double here = field[i * n + j];
                double value;
                if (active[i * n + j]) {
                    value = 0.4 * (here + 0.2 * (around - 4.0 * here)) + 0.75;
                } else {
                    const double t = here + 0.2 * (around - 4.0 * here);
                    value = t * (t + 0.6);
                }
                charge[i * n + j] = 0.4 + 0.25 * value;
            }
        }
        for (int i = 0; i < n; i++) {
            double sum = 0;
            for (int j = 0; j < n; j++) {
                sum += charge[j * n + i];
            }
            const double mean = sum / n;
            for (int j = 0; j < n; j++) {
                potential[j * n + i] = 0.2 + 0.6 * (charge[j * n + i] + 0.3 * mean);
            }
        }
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < n; j++) {
                const int at = i * n + j;
                field[at] = 0.1 + 0.4 * (potential[at] + current[i]);
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void smooth_field_0029_setup(int n, int steps, double *field, uint8_t *active, double *charge,
                             double *potential, double *current) {
    (void)steps, (void)current;
    for (int i = 0; i < n * n; i++)
        active[i] = scramble(i, 2) % 100 < 50;
    for (int i = 0; i < n * n; i++)
        field[i] = 0.5 + scramble(i, 10) / 4294967296.0;
    for (int i = 0; i < n * n; i++)
        charge[i] = 0.5 + scramble(i, 12) / 4294967296.0;
    for (int i = 0; i < n * n; i++)
        potential[i] = 0.5 + scramble(i, 13) / 4294967296.0;
}
