/* The mean and standard deviation of each column, in two passes. */
#include <math.h>

void column_deviations(int rows, int cols, const double x[rows][cols], double mean[cols],
                       double deviation[cols]) {
#pragma omp parallel for
    for (int j = 0; j < cols; j++) {
        double sum = 0.0, squares = 0.0;
        for (int i = 0; i < rows; i++)
            sum += x[i][j];
        mean[j] = sum / rows;
        for (int i = 0; i < rows; i++)
            squares += (x[i][j] - mean[j]) * (x[i][j] - mean[j]);
        deviation[j] = sqrt(squares / rows);
    }
}
