/* On float: interleaved data, 1-D fold, all pairs, division. */

void project_field_0363(int n, const float *restrict field, const float *restrict charge,
                        float *restrict potential) {
    for (int i = 0; i < n; i++) {
        float sum = 0;
        for (int j = 0; j < n; j++) {
            const float part = field[4 * j] + 0.6f * field[4 * j + 1] + 0.35f + 0.125f * field[4 * j + 2];
            sum += part * field[4 * i] * field[4 * i + 1] / field[4 * i + 2];
        }
        potential[i] = sum + 0.9f * charge[i];
    }
}
