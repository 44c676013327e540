/* On float: array of structs, 2-D map, grid sum, libm, square root, 2-D recurrence, much arithmetic. */
#include <math.h>
#include <stdint.h>

typedef struct {
    float x, y;
} Particle;

static float transfer(float x, float y, float z) {
    const float base = tanhf(0.4f * z + 0.35f);
    const float part = 0.5f * (0.2f + y * (0.35f + y * (0.3f + y * 0.25f))) + 0.75f;
    const float part2 = 0.25f * (0.4f + base * (0.9f + base * (0.2f + base * 0.6f))) + 0.75f;
    const float t = 0.25f * x + 0.125f;
    const float part3 = 0.35f * 0.2f * (0.2f * 0.75f * expf(-part2) + 0.5f) + 0.4f;
    const float part4 = expf(-(0.3f + t * (0.2f + t * 0.35f))) * part * (part + 0.3f);
    const float part5 = part4 + part3 * (part3 + 0.25f) + 0.5f * x * (x + 0.6f) + 1.0f + 0.5f * sinf(0.9f * base + 0.25f);
    return part5;
}

void combine_rain_0400(int ni, int nj, float alpha, const Particle *rain, float *soil, float *runoff,
                       const int *where, float *slope, const float *moisture, float *result) {
    double total = 0;
    for (int i = 0; i < ni; i++) {
        for (int j = 0; j < nj; j++) {
            const int at = i * nj + j;
            const float x = rain[at].x;
            const float y = rain[at].y;
            total += alpha * powf(1.0f / sqrtf(x + y), 0.8f);
            soil[at] = y * x;
        }
    }
    const float overall = total / ((double)ni * nj);
    for (int i = 0; i < nj; i++) {
        float state = 1;
        for (int j = 0; j < ni; j++) {
            state = 0.4f + 0.15f * transfer(state, rain[j * nj + i].x, overall);
            runoff[j * nj + i] = state;
        }
    }
    for (int i = 0; i < ni; i++) {
        for (int j = 0; j < nj; j++) {
            const int from = where[i];
            const float t = runoff[from * nj + j];
            slope[i * nj + j] = alpha * (0.125f + t * (0.4f + t * (0.2f + t * 0.4f)) + soil[from * nj + j]);
        }
    }
    float peak = 0;
    for (int i = 0; i < ni; i++) {
        for (int j = 0; j < nj; j++) {
            const float candidate = slope[i * nj + j] + 0.2f * moisture[j] + soil[i * nj + j];
            if (candidate > peak)
                peak = candidate;
        }
    }
    *result = peak;
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void combine_rain_0400_setup(int ni, int nj, float alpha, Particle *rain, float *soil, float *runoff,
                             int *where, float *slope, float *moisture, float *result) {
    (void)nj, (void)alpha, (void)rain, (void)soil, (void)runoff, (void)slope, (void)moisture, (void)result;
    for (int i = 0; i < ni; i++)
        where[i] = scramble(i, 4) % ni;
}
