#include "../device.cuh"

KERNEL void gas_pressure_kernel(int n, double exponent, const double *density, double *pressure,
                                double *sound_speed) {
    const int i = THREAD_X;
    if (i >= n)
        return;
    pressure[i] = 0.4 * pow(density[i], exponent);
    sound_speed[i] = sqrt(exponent * pressure[i] / density[i]);
}
