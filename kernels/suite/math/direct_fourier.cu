#include "../device.cuh"

KERNEL void direct_fourier_kernel(int samples, int bins, const double *signal, double *real,
                                  double *imaginary) {
    const int k = THREAD_X;
    if (k >= bins)
        return;
    double re = 0.0, im = 0.0;
    for (int t = 0; t < samples; t++) {
        const double angle = 3.141592653589793 * k * t / bins;
        re += signal[t] * cos(angle);
        im -= signal[t] * sin(angle);
    }
    real[k] = re;
    imaginary[k] = im;
}
