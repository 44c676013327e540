#include "../device.cuh"

KERNEL void column_deviations_kernel(int rows, int cols, const double *x, double *mean, double *deviation) {
    const int j = THREAD_X;
    if (j >= cols)
        return;
    double sum = 0.0, squares = 0.0;
    for (int i = 0; i < rows; i++)
        sum += x[i * cols + j];
    mean[j] = sum / rows;
    for (int i = 0; i < rows; i++)
        squares += (x[i * cols + j] - mean[j]) * (x[i * cols + j] - mean[j]);
    deviation[j] = sqrt(squares / rows);
}
