/* On float: 2-D map. */

void combine_samples_0128(int ni, int nj, const float *restrict samples, const float *restrict response,
                          float *restrict spectrum) {
    for (int i = 0; i < ni; i++) {
        for (int j = 0; j < nj; j++) {
            spectrum[i * nj + j] = 0.95f * spectrum[i * nj + j] + 0.05f * (samples[i * nj + j] - 0.2f * response[i * nj + j]);
        }
    }
}
