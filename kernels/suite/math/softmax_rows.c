/* Turns each row of scores into probabilities. */
#include <math.h>

void softmax_rows(int rows, int cols, const float *scores, float *out) {
#pragma omp parallel for
    for (int i = 0; i < rows; i++) {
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
}
