/* On float: 2-D fold. */

void project_samples_0438(int ni, int nj, const float *restrict samples, const float *restrict response,
                          float *restrict spectrum) {
    for (int i = 0; i < ni; i++) {
        float sum = 0;
        for (int j = 0; j < nj; j++) {
            sum += samples[i * nj + j] * response[i * nj + j];
        }
        spectrum[i] += sum;
    }
}
