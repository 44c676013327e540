/* On float: interleaved data, 1-D map. */

void combine_samples_0188(int n, float alpha, const float *samples, float *response) {
    for (int i = 0; i < n; i++) {
        const float gap = samples[8 * i] - samples[8 * i + 1];
        const float part = gap * gap + samples[8 * i + 2] + samples[8 * i + 3] - 0.2f * samples[8 * i + 4];
        response[i] = alpha * (part + 0.5f * samples[8 * i + 5]);
    }
}
