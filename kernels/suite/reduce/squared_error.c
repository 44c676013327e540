/* The sum of squared differences between two grids. */
double squared_error(int rows, int cols, const double a[rows][cols], const double b[rows][cols]) {
    double sum = 0.0;
#pragma omp parallel for reduction(+ : sum)
    for (int i = 0; i < rows; i++) {
        for (int j = 0; j < cols; j++) {
            const double difference = a[i][j] - b[i][j];
            sum += difference * difference;
        }
    }
    return sum;
}
