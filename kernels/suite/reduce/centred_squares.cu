#include "../device.cuh"

KERNEL void centred_squares_sum(int n, const double *x, double *sum) {
    const int i = THREAD_X;
    grid_add(sum, i < n ? x[i] : 0.0);
}

KERNEL void centred_squares_squares(int n, const double *x, double mean, double *squares) {
    const int i = THREAD_X;
    grid_add(squares, i < n ? (x[i] - mean) * (x[i] - mean) : 0.0);
}
