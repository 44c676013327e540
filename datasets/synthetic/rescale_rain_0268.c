/* On double: 2-D row normalisation, division. */

void rescale_rain_0268(int rows, int cols, const double *rain, double *soil) {
    for (int i = 0; i < rows; i++) {
        double sum = 0;
        for (int j = 0; j < cols; j++) {
            sum += rain[i * cols + j];
        }
        const double mean = sum / cols;
        double sum2 = 0;
        for (int j = 0; j < cols; j++) {
            sum2 += rain[i * cols + j] * mean;
        }
        const double mean2 = sum2 / cols;
        for (int j = 0; j < cols; j++) {
            const double gap = rain[i * cols + j] - mean;
            soil[i * cols + j] = gap * gap / (1.0 + mean2);
        }
    }
}
