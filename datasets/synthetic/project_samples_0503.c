/* On float: short outer loop, 2-D fold, matrix product, much arithmetic. */

static float shape(float x, float y, float z) {
    const float base = 0.6f + y * (0.125f + y * (0.3f + y * (0.3f + y * 0.4f)));
    const float base2 = 0.75f * base + 0.125f;
    const float t = 0.4f * base2 + 0.5f;
    const float part = 0.25f + t * (0.25f + t * (0.2f + t * (0.35f + t * 0.125f)));
    const float t2 = 0.3f * base2 + 0.5f;
    const float t3 = 0.2f + 0.3f * t2 * (t2 + 0.9f);
    const float t4 = 0.4f * (0.35f + x * (0.3f + x * 0.4f)) + 0.75f;
    const float part2 = (0.5f + t4 * (0.3f + t4 * 0.125f)) * (0.75f + t3 * (0.4f + t3 * 0.25f));
    return part2 + z + 0.5f * base + part;
}

void project_samples_0503(int channels, int n, int m, const float *samples, float *response,
                          const float *spectrum, const float *envelope) {
    for (int i = 0; i < channels; i++) {
        for (int j = 0; j < m; j++) {
            response[i * m + j] *= 0.5f;
        }
        for (int j = 0; j < n; j++) {
            for (int k = 0; k < m; k++) {
                const float part = shape(samples[i * n + j], spectrum[k * n + j], envelope[k * n + j]);
                response[i * m + k] += part;
            }
        }
    }
}
