/* On float: 3-D row normalisation, in place, inner maximum, index branch, square root. */
#include <math.h>

void rescale_price_0210(int rows, int cols, int depth, float *price) {
    for (int i = 0; i < cols; i++) {
        for (int j = 0; j < depth; j++) {
            float best = 0;
            for (int k = 0; k < rows; k++) {
                if (k != j) {
                    const float candidate = price[(k * cols + i) * depth + j];
                    if (candidate > best)
                        best = candidate;
                }
            }
            float sum = 0;
            for (int k = 0; k < rows; k++) {
                sum += price[(k * cols + i) * depth + j] * best;
            }
            const float mean = sum / rows;
            for (int k = 0; k < rows; k++) {
                price[(k * cols + i) * depth + j] = 0.3f + 0.2f * sqrtf(1.0f + price[(k * cols + i) * depth + j] * best * best + mean);
            }
        }
    }
}
