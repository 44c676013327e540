/* On double: 2-D fold, matrix product, grid maximum. */

double project_samples_0298(int ni, int nj, double alpha, const double *restrict samples,
                            const double *restrict response, double *restrict spectrum,
                            const double *restrict envelope) {
    for (int i = 0; i < ni; i++) {
        for (int j = 0; j < ni; j++) {
            double sum = 0;
            for (int k = 0; k < nj; k++) {
                sum += samples[i * nj + k] * response[k * ni + j];
            }
            spectrum[i * ni + j] = alpha * sum;
        }
    }
    double peak = 0;
    for (int i = 0; i < ni; i++) {
        double sum = 0;
        for (int j = 0; j < ni; j++) {
            sum += spectrum[i * ni + j] * envelope[i * ni + j];
        }
        const double candidate = alpha * sum / ni;
        if (candidate > peak)
            peak = candidate;
    }
    return peak;
}
