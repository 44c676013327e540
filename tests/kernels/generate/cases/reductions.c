/* kernels: 8. Reductions into scalars and into memory, and scatters. */
#include "../case.h"

#include <math.h>
#include <stdbool.h>

static void deposit(double *cell, double amount) {
    *cell = *cell + amount;
}

void subject(int n, const double *a, const int *key, const unsigned char *pixel, double *out, int *counts,
             double *bins, unsigned char *small, float *peaks) {
    double sum = 3, product = 1, least = 2.5, largest = -1;
    long long wide = 1LL << 40;
    unsigned bits = 0, mask = ~0U, parity = 5;
    unsigned char narrow = 7;
    bool all = true, any = false;
    int found = 0, where = -1, row = -1, column = -1;
    for (int i = 0; i < n; i++) {
        sum -= a[i];
        product *= 1 + a[i] / 1024;
        largest = fmax(largest, -a[i]);
        wide += key[i];
        narrow += pixel[i];
    }
    for (int i = 0; i < n; i++) {
        bits |= 1U << key[i] % 20;
        mask &= ~(1U << pixel[i] % 9);
        parity ^= pixel[i];
        all = all && a[i] > 0.2;
        any = any || a[i] > 3.9;
        if (key[i] == 3)
            found = 9;
    }
    for (int i = 0; i < n; i++)
        if (a[i] < least) {
            least = a[i];
            where = i;
        }
    double best = 0;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            if (a[i] - a[j] > best) {
                best = a[i] - a[j];
                row = i;
                column = j;
            }
    for (int i = 0; i < n; i++) {
        out[0] += a[i];
        if (a[i] > out[1])
            out[1] = a[i];
    }
    for (int i = 0; i < n; i++) {
        counts[pixel[i]]++;
        small[key[i] % 5] += pixel[i];
    }
    for (int i = 0; i < n; i++) {
        deposit(&bins[key[i]], a[i]);
        peaks[key[i] % 3] = fmaxf(peaks[key[i] % 3], (float)a[i]);
    }
    for (int i = 0; i < n; i++) {
        const int old = counts[pixel[i] / 2];
        counts[pixel[i] / 2] = old - key[i];
    }
    const double results[] = {sum,    product, least, largest, wide,  bits, mask, parity,
                              narrow, all,     any,   found,   where, best, row,  column};
    out[2] = results[0], out[3] = results[1], out[4] = results[2], out[5] = results[3];
    out[6] = results[4], out[7] = results[5], out[8] = results[6], out[9] = results[7];
    out[10] = results[8] + 1e3 * results[9] + 1e4 * results[10] + 1e5 * results[11];
    out[11] = results[12], out[12] = results[13], out[13] = results[14], out[14] = results[15];
}

void exercise(void (*version)(void), int n) {
    CALL(n, doubles(n), ints(n, 11), bytes(n), doubles(15), ints(256, 4), doubles(11), bytes(5), floats(3));
}
