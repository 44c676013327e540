/* On double: 2-D fold, matrix product, grid maximum. */
#include <stdint.h>

double project_samples_0298(int ni, int nj, double alpha, const double *restrict samples,
                            const double *restrict response, double *restrict spectrum,
                            const double *restrict envelope) {
    for (int i = 0; i < ni; i++) {
        for (int j = 0; j < ni; j++) {
            double sum = 0;
            for (int k = 0; k < nj; k++) {
                sum += samples[i * nj + k] * response[k * ni + j];
            }
            spectrum[i * ni + j] = alpha * sum;
        }
    }
    double peak = 0;
    for (int i = 0; i < ni; i++) {
        double sum = 0;
        for (int j = 0; j < ni; j++) {
            sum += spectrum[i * ni + j] * envelope[i * ni + j];
        }
        const double candidate = alpha * sum / ni;
        if (candidate > peak)
            peak = candidate;
    }
    return peak;
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void project_samples_0298_setup(int ni, int nj, double alpha, double *samples, double *response,
                                double *spectrum, double *envelope) {
    (void)nj, (void)alpha, (void)samples, (void)response;
    for (int i = 0; i < ni * ni; i++)
        spectrum[i] = 0.5 + scramble(i, 12) / 4294967296.0;
    for (int i = 0; i < ni * ni; i++)
        envelope[i] = 0.5 + scramble(i, 13) / 4294967296.0;
}
