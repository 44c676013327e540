/* The smallest and largest sample of each row. */
#include <stdint.h>

void row_ranges(int rows, int cols, const int16_t *samples, int *lowest, int *highest) {
#pragma omp parallel for
    for (int i = 0; i < rows; i++) {
        int low = 32767, high = -32768;
        for (int j = 0; j < cols; j++) {
            const int sample = samples[i * cols + j];
            low = sample < low ? sample : low;
            high = sample > high ? sample : high;
        }
        lowest[i] = low;
        highest[i] = high;
    }
}
