#include "../device.cuh"

KERNEL void squared_error_kernel(int rows, int cols, const double *a, const double *b, double *total) {
    const int j = THREAD_X, i = THREAD_Y;
    double sum = 0.0;
    if (j < cols && i < rows) {
        const double difference = a[i * cols + j] - b[i * cols + j];
        sum += difference * difference;
    }
    grid_add(total, sum);
}
