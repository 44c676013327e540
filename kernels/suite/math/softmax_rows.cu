#include "../device.cuh"

KERNEL void softmax_rows_kernel(int rows, int cols, const float *scores, float *out) {
    const int i = THREAD_X;
    if (i >= rows)
        return;
    float largest = scores[i * cols], sum = 0.0f;
    for (int j = 1; j < cols; j++)
        largest = fmaxf(largest, scores[i * cols + j]);
    for (int j = 0; j < cols; j++) {
        out[i * cols + j] = expf(scores[i * cols + j] - largest);
        sum += out[i * cols + j];
    }
    for (int j = 0; j < cols; j++)
        out[i * cols + j] /= sum;
}
