/* On float: short inner loop, 2-D fold. */

void project_density_0074(int n, int width, const float *density, float *pressure) {
    for (int i = 0; i < n; i++) {
        float sum = 0;
        for (int j = 0; j < width; j++) {
            const float t = density[i * width + j];
            sum += 0.2f + t * (0.6f + t * (0.125f + t * (0.3f + t * 0.25f)));
        }
        pressure[i] = sum;
    }
}
