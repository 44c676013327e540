/* On float: 1-D map, grid sum, outer product, data branch. */

void combine_field_0144(int n, float alpha, const float *restrict field, const float *restrict charge,
                        const float *restrict potential, const float *restrict current,
                        double *restrict result) {
    double total = 0;
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            float value;
            if (current[i * n + j] > 1.0f) {
                value = field[i] + 0.6f * charge[j] + 0.35f * potential[j];
            } else {
                value = field[i];
            }
            total += alpha * value;
        }
    }
    *result = total;
}
