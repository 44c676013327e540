/* On float: 3-D fold, inner maximum. */

void project_rain_0098(int ni, int nj, int nk, const float *rain, float *soil, const float *runoff,
                       float *slope, const float *moisture, float *wind, float *snow, const float *cloud) {
    for (int i = 0; i < ni; i++) {
        for (int j = 0; j < nj; j++) {
            float best = 0;
            for (int k = 0; k < nk; k++) {
                const float candidate = rain[(i * nj + j) * nk + k];
                if (candidate > best)
                    best = candidate;
            }
            soil[i * nj + j] = 0.75f * soil[i * nj + j] + 0.25f * best;
        }
    }
    for (int i = 0; i < ni; i++) {
        for (int j = 0; j < nj; j++) {
            float sum = 0;
            for (int k = 0; k < nk; k++) {
                sum += rain[(i * nj + j) * nk + k] * runoff[k];
            }
            slope[i * nj + j] = sum;
        }
    }
    for (int i = 0; i < nj; i++) {
        for (int j = 0; j < nk; j++) {
            float sum = 0;
            for (int k = 0; k < ni; k++) {
                sum += rain[(k * nj + i) * nk + j] * moisture[(k * nj + i) * nk + j];
            }
            wind[i * nk + j] = sum;
        }
    }
    for (int i = 0; i < ni; i++) {
        for (int j = 0; j < nj; j++) {
            snow[i * nj + j] = 0;
        }
        for (int j = 0; j < nk; j++) {
            for (int k = 0; k < nj; k++) {
                snow[i * nj + k] += rain[(i * nj + k) * nk + j] * cloud[(i * nj + k) * nk + j];
            }
        }
    }
}
