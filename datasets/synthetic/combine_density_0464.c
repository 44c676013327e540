/* On float: 1-D map, grid maximum. */

void combine_density_0464(int n, float alpha, const float *density, const float *pressure, float *result) {
    float peak = 0;
    for (int i = 0; i < n; i++) {
        const float candidate = alpha * (density[i] - 0.2f * pressure[i]);
        if (candidate > peak)
            peak = candidate;
    }
    *result = peak;
}
