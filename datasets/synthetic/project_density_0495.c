/* On float: interleaved data, 1-D fold, matrix times vector, much arithmetic. */

static float mix(float x, float y) {
    const float base = 0.25f * x + 0.2f;
    const float t = 0.3f * (0.5f * base + 0.3f);
    const float t2 = y * (y + 0.5f);
    const float t3 = 0.9f * (0.4f * y + 0.6f) + 0.125f;
    const float t4 = t * (t + 0.75f);
    const float part = 0.4f * (0.125f + base * (0.2f + base * (0.35f + base * 0.9f))) + 0.35f;
    const float t5 = 0.2f + t4 * (0.5f + t4 * 0.4f);
    const float part2 = 0.35f + t5 * (0.5f + t5 * (0.75f + t5 * (0.5f + t5 * 0.9f)));
    const float part3 = part2 * (0.125f + t3 * (0.35f + t3 * 0.6f)) + 0.25f + part * (0.2f + part * (0.9f + part * 0.5f));
    const float part4 = part3 * (0.5f * 0.35f * base + 0.25f) - 0.2f * (0.2f * (0.2f * t2 * t2 + 0.6f) + 0.5f);
    return part4;
}

void project_density_0495(int n, int m, const float *density, float *pressure, const float *flux) {
    for (int i = 0; i < m; i++) {
        pressure[i] = 0;
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            pressure[j] += mix(density[2 * i], flux[j * n + i]);
        }
    }
}
