/* Adds each event's weight to the bin of its value, which lies in [0, 1). */
void weighted_bins(int n, int bins, const double *value, const double *weight, double *total) {
#pragma omp parallel for reduction(+ : total[ : bins])
    for (int i = 0; i < n; i++) {
        const int bin = (int)(value[i] * bins);
        total[bin] += weight[i];
    }
}
