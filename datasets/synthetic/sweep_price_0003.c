/* On double: 2-D recurrence, index branch. */
#include <math.h>

void sweep_price_0003(int ni, int nj, const double *restrict price, double *restrict rate) {
    for (int i = 0; i < nj; i++) {
        for (int j = 1; j < ni; j++) {
            double value;
            if (i > 0 && i < nj - 1) {
                value = rate[(j - 1) * nj + i] * fmin(price[j * nj + i], 1.25);
            } else {
                value = rate[(j - 1) * nj + i];
            }
            rate[j * nj + i] = 0.4 + 0.5 * value;
        }
    }
}
