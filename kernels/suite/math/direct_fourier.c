/* Fourier coefficients of a real signal, straight from the definition. */
#include <math.h>

void direct_fourier(int samples, int bins, const double *signal, double *real, double *imaginary) {
#pragma omp parallel for
    for (int k = 0; k < bins; k++) {
        double re = 0.0, im = 0.0;
        for (int t = 0; t < samples; t++) {
            const double angle = 3.141592653589793 * k * t / bins;
            re += signal[t] * cos(angle);
            im -= signal[t] * sin(angle);
        }
        real[k] = re;
        imaginary[k] = im;
    }
}
