/* On float: short outer loop, 2-D row normalisation, grid sum, inner maximum, division. */

void rescale_field_0338(int channels, int n, const float *field, const float *charge, double *result) {
    double total = 0;
    for (int i = 0; i < channels; i++) {
        float sum = 0;
        for (int j = 0; j < n; j++) {
            sum += field[i * n + j];
        }
        const float mean = sum / n;
        float best = 0;
        for (int j = 0; j < n; j++) {
            const float candidate = field[i * n + j] - 0.2f * mean;
            if (candidate > best)
                best = candidate;
        }
        for (int j = 0; j < n; j++) {
            total += (field[i * n + j] + 0.6f * charge[i * n + j]) * mean / (1.0f + best);
        }
    }
    *result = total;
}
