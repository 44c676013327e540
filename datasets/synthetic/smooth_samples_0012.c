/* On double: 2-D stencil, grid sum, data branch. */

double smooth_samples_0012(int n, const double *samples) {
    double total = 0;
    for (int i = 1; i < n - 1; i++) {
        for (int j = 1; j < n - 1; j++) {
            const int at = i * n + j;
            const double part = samples[(i - 1) * n + j - 1] + 2.0 * samples[(i - 1) * n + j];
            const double part2 = part + samples[(i - 1) * n + j + 1] + 2.0 * samples[i * n + j - 1];
            const double part3 = part2 + 2.0 * samples[i * n + j + 1] + samples[(i + 1) * n + j - 1];
            const double part4 = part3 + 2.0 * samples[(i + 1) * n + j] + samples[(i + 1) * n + j + 1];
            const double here = samples[at];
            double value;
            if (samples[at] > 1.0) {
                value = 0.9 * (here + 0.01 * (part4 - 12.0 * here)) + 0.2;
            } else {
                value = here + 0.01 * (part4 - 12.0 * here);
            }
            total += value;
        }
    }
    return total;
}
