/* On float: 2-D gather, grid sum, data branch, 2-D map. */
#include <stdint.h>

void collect_samples_0214(int rows, int cols, const float *restrict samples, const int *restrict where,
                          const float *restrict response, float *restrict spectrum) {
    double total = 0;
    for (int i = 0; i < rows; i++) {
        for (int j = 0; j < cols; j++) {
            const int from = where[i];
            if (samples[i * cols + j] > 1.0f) {
                total += samples[from * cols + j];
            }
        }
    }
    const float overall = total / ((double)rows * cols);
    for (int i = 0; i < rows; i++) {
        for (int j = 0; j < cols; j++) {
            const float part = samples[i * cols + j] + 0.6f * response[j] + 0.6f * overall;
            spectrum[i * cols + j] = 0.9f * spectrum[i * cols + j] + 0.1f * part;
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void collect_samples_0214_setup(int rows, int cols, float *samples, int *where, float *response,
                                float *spectrum) {
    (void)cols, (void)samples, (void)response, (void)spectrum;
    for (int i = 0; i < rows; i++)
        where[i] = scramble(i, 2) % rows;
}
