/* On double: 2-D fold, inner maximum. */
#include <math.h>

#define BATCH 9

void project_rain_0116(int rows, int cols, const double *restrict rain, const double *restrict soil,
                       const double *restrict runoff, double *restrict slope) {
    for (int i = 0; i < cols; i++) {
        double best = 0;
        for (int j = 0; j < BATCH; j++) {
            for (int k = 0; k < rows; k++) {
                const double part = rain[k * cols + i] * soil[k * cols + i] * runoff[(j * rows + k) * cols + i];
                best = fmax(best, part);
            }
        }
        slope[i] = best;
    }
}
