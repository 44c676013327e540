/* On float: short outer loop, 2-D fold, inner maximum, matrix product. */

void project_rain_0386(int channels, int n, int m, const float *rain, const float *soil,
                       const float *runoff, float *slope) {
    for (int i = 0; i < channels; i++) {
        for (int j = 0; j < m; j++) {
            float best = 0;
            for (int k = 0; k < n; k++) {
                const float t = rain[i * n + k];
                const float candidate = (0.35f + t * (0.4f + t * (0.9f + t * 0.25f))) * soil[k * m + j];
                if (candidate > best)
                    best = candidate;
            }
            slope[i * m + j] = best + runoff[i * m + j];
        }
    }
}
