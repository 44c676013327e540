/* On float: 2-D fold, grid sum, much arithmetic, upsampling. */

static float mix(float x) {
    const float base = 0.25f * x + 0.3f;
    const float part = 0.3f + base * (0.5f + base * (0.25f + base * (0.5f + base * 0.3f)));
    const float base2 = part * part;
    const float part2 = 0.25f + base2 * (0.25f + base2 * (0.6f + base2 * 0.125f));
    const float part3 = 0.5f * (0.6f + part2 * (0.2f + part2 * (0.6f + part2 * 0.25f))) + 0.9f;
    const float part4 = 0.2f * 0.2f * base * 0.75f * part3 + 0.5f * part * (part + 0.35f);
    return (part4 - 0.2f * base2) * (0.75f * (0.25f * part2 + 0.4f) + 0.75f);
}

void project_a_0484(int rows, int cols, float alpha, const float *restrict a, const float *restrict b,
                    double *restrict result) {
    double total = 0;
    for (int i = 0; i < rows; i++) {
        float sum = 0;
        for (int j = 0; j < cols; j++) {
            sum += mix(a[i * cols + j]);
        }
        total += alpha * (sum + b[i / 2]);
    }
    *result = total;
}
