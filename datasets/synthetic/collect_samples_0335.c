/* On float: array of structs, 2-D gather, nearby indices, histogram. */
#include <stdint.h>

#define BINS 16

typedef struct {
    float x, y;
} Particle;

void collect_samples_0335(int ni, int nj, const Particle *samples, const int *where, const float *response,
                          const float *spectrum, const int *where2, double *histogram) {
    for (int i = 0; i < ni; i++) {
        for (int j = 0; j < nj; j++) {
            const int from = where[i];
            const float part = samples[from * nj + j].x - 0.2f * samples[from * nj + j].y;
            histogram[where2[i * nj + j] & (BINS - 1)] += part + 0.25f * response[from * nj + j] + spectrum[i * nj + j];
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void collect_samples_0335_setup(int ni, int nj, Particle *samples, int *where, float *response,
                                float *spectrum, int *where2, double *histogram) {
    (void)samples, (void)response, (void)spectrum, (void)histogram;
    for (int i = 0; i < ni; i++)
        where[i] = (i + scramble(i, 2) % 16) % ni;
    for (int i = 0; i < ni * nj; i++)
        where2[i] = scramble(i, 5) % BINS;
}
