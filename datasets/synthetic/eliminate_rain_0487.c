/* On float: 1-D elimination, in place, a launch per pivot. */

static float mix(float x, float y, float z) {
    return (0.3f + x * (0.3f + x * 0.35f)) * (0.25f * y + 0.2f) + 0.5f * z;
}

void eliminate_rain_0487(int n, float *rain, const float *soil) {
    for (int k = 0; k < n - 1; k++) {
        for (int i = k + 1; i < n; i++) {
            rain[i] = 0.3f + 0.6f * mix(soil[k * n + i], rain[k], rain[i]);
        }
    }
}
