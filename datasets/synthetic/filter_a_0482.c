/* On double: 2-D sliding window, stride 2, data branch. */

void filter_a_0482(int rows, int cols, int window, const double *a, const double *b, double *c) {
    for (int i = 0; i < (rows - window) / 2; i++) {
        for (int j = 0; j < (cols - window) / 2; j++) {
            double sum = 0;
            for (int di = 0; di < window; di++) {
                for (int dj = 0; dj < window; dj++) {
                    if (a[(2 * i + di) * cols + 2 * j + dj] > 0.9) {
                        sum += a[(2 * i + di) * cols + 2 * j + dj] * b[di * window + dj];
                    }
                }
            }
            c[i * cols + j] = sum;
        }
    }
}
