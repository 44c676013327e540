/* Iterations before each point of a view of the Mandelbrot set escapes. */
void escape_times(int width, int height, int *count) {
#pragma omp parallel for
    for (int row = 0; row < height; row++) {
        for (int col = 0; col < width; col++) {
            const double cr = -2.1 + 2.8 * (col + 0.5) / width, ci = -1.2 + 2.3 * (row + 0.5) / height;
            double zr = 0.0, zi = 0.0;
            int k = 0;
            /* gpuworth: trips=52 */
            while (k < 200 && zr * zr + zi * zi <= 4.0) {
                const double next = zr * zr - zi * zi + cr;
                zi = 2.0 * zr * zi + ci;
                zr = next;
                k++;
            }
            count[row * width + col] = k;
        }
    }
}
