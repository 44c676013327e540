/* On float: short inner loop, time steps, 2-D map, transposed access. */

void combine_rain_0064(int n, int width, int steps, float *rain, float *soil, float *runoff) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < width; j++) {
                soil[i * width + j] = 0.75f * soil[i * width + j] + 0.25f * rain[i * width + j];
            }
        }
        for (int i = 0; i < width; i++) {
            for (int j = 0; j < n; j++) {
                runoff[j * width + i] = soil[j * width + i];
            }
        }
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < width; j++) {
                rain[i * width + j] = runoff[i * width + j];
            }
        }
    }
}
