/* Normalises each channel with stored statistics. */
#include <math.h>

void batch_normalise(int batch, int channels, int area, const float *mean, const float *variance,
                     const float *in, float *out) {
#pragma omp parallel for
    for (int b = 0; b < batch; b++) {
        for (int c = 0; c < channels; c++) {
            for (int i = 0; i < area; i++) {
                const int at = (b * channels + c) * area + i;
                out[at] = (in[at] - mean[c]) / sqrtf(variance[c] + 1e-5f);
            }
        }
    }
}
