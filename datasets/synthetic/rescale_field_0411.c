/* On float: 2-D row normalisation, inner maximum. */
#include <stdint.h>

void rescale_field_0411(int n, float alpha, const float *field, float *charge) {
    for (int i = 0; i < n; i++) {
        float best = 0;
        for (int j = 0; j < n; j++) {
            const float candidate = field[i * n + j];
            if (candidate > best)
                best = candidate;
        }
        float sum = 0;
        for (int j = 0; j < n; j++) {
            sum += field[i * n + j] * best;
        }
        const float mean = sum / n;
        for (int j = 0; j < n; j++) {
            charge[i * n + j] = alpha * field[i * n + j] * best * mean;
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void rescale_field_0411_setup(int n, float alpha, float *field, float *charge) {
    (void)alpha;
    for (int i = 0; i < n * n; i++)
        field[i] = 0.5 + scramble(i, 10) / 4294967296.0;
    for (int i = 0; i < n * n; i++)
        charge[i] = 0.5 + scramble(i, 11) / 4294967296.0;
}
