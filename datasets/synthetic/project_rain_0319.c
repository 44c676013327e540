/* On double: short inner loop, 2-D fold. */

void project_rain_0319(int n, int width, const double *rain, double *soil) {
    for (int i = 0; i < n; i++) {
        soil[i] *= 0.5;
    }
    for (int i = 0; i < width; i++) {
        for (int j = 0; j < n; j++) {
            soil[j] += rain[j * width + i];
        }
    }
}
