/* The upper triangle of the covariance between the columns of a table. */
void sample_covariance(int samples, int dims, const double *x, double *mean, double *cov) {
#pragma omp parallel for
    for (int d = 0; d < dims; d++) {
        double sum = 0.0;
        for (int s = 0; s < samples; s++)
            sum += x[s * dims + d];
        mean[d] = sum / samples;
    }
#pragma omp parallel for
    for (int a = 0; a < dims; a++) {
        for (int b = a; b < dims; b++) {
            double sum = 0.0;
            for (int s = 0; s < samples; s++)
                sum += (x[s * dims + a] - mean[a]) * (x[s * dims + b] - mean[b]);
            cov[a * dims + b] = sum / (samples - 1);
        }
    }
}
