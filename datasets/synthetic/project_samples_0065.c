/* On float: 1-D fold, all pairs, division. */

void project_samples_0065(int n, const float *restrict samples, float *restrict response) {
    for (int i = 0; i < n; i++) {
        response[i] = 0;
        for (int j = 0; j < n; j++) {
            response[i] += samples[j] / samples[i];
        }
    }
}
