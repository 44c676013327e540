/* On float: 3-D fill, square root. */
#include <math.h>

void fill_field_0397(int rows, int cols, int depth, float *field) {
    for (int i = 0; i < rows; i++) {
        for (int j = 0; j < cols; j++) {
            for (int k = 0; k < depth; k++) {
                field[(i * cols + j) * depth + k] = 1.0f / sqrtf(0.5f + 0.01f * (float)((5 * k + 3 * j + i + 1) % 100));
            }
        }
    }
}
