/* On double: 2-D row normalisation, libm, division. */
#include <math.h>

void rescale_a_0435(int rows, int cols, const double *a, double *b) {
    for (int i = 0; i < rows; i++) {
        double sum = 0;
        for (int j = 0; j < cols; j++) {
            const double base = a[i * cols + j];
            const double base2 = tanh(base);
            const double part = 0.75 + base2 * (0.25 + base2 * (0.35 + base2 * (0.25 + base2 * 0.3)));
            const double t = 0.4 + 0.2 * part;
            const double t2 = 0.5 * (0.5 + t * (0.6 + t * 0.75));
            const double part2 = 0.5 * base * (0.5 + t2 * (0.35 + t2 * (0.2 + t2 * 0.6))) + 0.75 * base2;
            sum += pow(part2, 0.45) + part;
        }
        const double mean = sum / cols;
        for (int j = 0; j < cols; j++) {
            const double t = 0.5 + 0.1 * mean;
            const double base = a[i * cols + j];
            const double base2 = 0.35 + t * (0.2 + t * (0.2 + t * (0.125 + t * 0.125)));
            const double part = 0.2 + base2 * (0.125 + base2 * (0.6 + base2 * (0.3 + base2 * 0.25)));
            const double t2 = 0.25 * mean + 0.35;
            const double part2 = 1.0 + 0.5 * cos(fmin(base, 1.25) + part + t2 * t2 + base);
            b[i * cols + j] = part2 / base2;
        }
    }
}
