/* On float: 2-D fold, data branch. */

void project_samples_0274(int ni, int nj, const float *restrict samples, float *restrict response) {
    for (int i = 0; i < ni; i++) {
        response[i] = 0;
    }
    for (int i = 0; i < nj; i++) {
        for (int j = 0; j < ni; j++) {
            if (samples[j * nj + i] > 1.0f) {
                response[j] += samples[j * nj + i];
            }
        }
    }
}
