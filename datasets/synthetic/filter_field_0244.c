/* On float: 3-D sliding window. */

void filter_field_0244(int n, int m, int p, int window, const float *restrict field,
                       const float *restrict charge, float *restrict potential) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m - window + 1; j++) {
            for (int k = 0; k < p - window + 1; k++) {
                float sum = 0;
                for (int dj = 0; dj < window; dj++) {
                    for (int dk = 0; dk < window; dk++) {
                        const float t = field[(i * m + j + dj) * p + k + dk];
                        const float part = (0.9f + t * (0.2f + t * (0.2f + t * (0.125f + t * 0.9f)))) * charge[dj * window + dk];
                        sum += part;
                    }
                }
                potential[(i * m + j) * p + k] = sum;
            }
        }
    }
}
