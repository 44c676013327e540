/* On float: 2-D row normalisation, inner maximum. */

void rescale_field_0411(int n, float alpha, const float *field, float *charge) {
    for (int i = 0; i < n; i++) {
        float best = 0;
        for (int j = 0; j < n; j++) {
            const float candidate = field[i * n + j];
            if (candidate > best)
                best = candidate;
        }
        float sum = 0;
        for (int j = 0; j < n; j++) {
            sum += field[i * n + j] * best;
        }
        const float mean = sum / n;
        for (int j = 0; j < n; j++) {
            charge[i * n + j] = alpha * field[i * n + j] * best * mean;
        }
    }
}
