/* On double: interleaved data, 2-D map, grid sum, data branch. */

double combine_samples_0383(int n, const double *restrict samples, const double *restrict response,
                            double *restrict spectrum, double *restrict envelope) {
    double total = 0;
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            const double this_samples = samples[3 * (i * n + j)];
            const double this_samples2 = samples[3 * (i * n + j) + 1];
            const double this_samples3 = samples[3 * (i * n + j) + 2];
            const double this_response = response[i * n + j];
            double value;
            if (samples[3 * (i * n + j)] > 1.1) {
                const double part = this_samples + this_samples2 + this_samples3 * (this_samples3 + 0.75);
                value = part * this_response;
            } else {
                value = this_samples;
            }
            total += value;
            spectrum[i * n + j] = this_samples2 * this_samples3;
            envelope[i * n + j] = this_samples3 - 0.2 * this_response;
        }
    }
    return total;
}
