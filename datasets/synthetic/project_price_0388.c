/* On double: 2-D fold, grid maximum, matrix product. */
#include <math.h>

double project_price_0388(int n, int m, const double *price, const double *rate) {
    double peak = 0;
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            double sum = 0;
            for (int k = 0; k < m; k++) {
                sum += price[i * m + k] * rate[k * n + j];
            }
            peak = fmax(peak, sum);
        }
    }
    return peak;
}
