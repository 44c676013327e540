/* kernels: 10. Nests that share a grid, and nests that mustn't. */
#include "../case.h"

typedef long Length;

static void scale_row(int n, double *row, double by) {
    for (int j = 0; j < n; j++)
        row[j] *= by;
}

long subject(int n, int m, double a[n][m], double b[n][n], double (*c)[3], float d[n][2][m][3], double *tall,
             unsigned char *deep) {
    long rows = 0;
    for (int j = 0; j < m; j++)
        for (int i = 0; i < n; i++)
            a[i][j] += i - j;
    for (int i = 0; i < n; i++)
        for (int j = 0; j <= i; j++)
            b[i][j] += a[i][j % m];
    for (int i = 0; i < n; i++) {
        const double pivot = b[i][0];
        for (int j = 0; j < n; j++)
            b[i][j] /= pivot;
    }
    for (int i = 0; i < n; i++) {
        rows++;
        for (int j = 0; j < m; j++)
            a[i][j] += 1;
    }
    for (int i = 0; i < n; i++) {
        const double *row = b[i];
        const double weight = c[i][1];
        for (int j = i; j < n; j += 2)
            tall[i * n + j] = row[j] * weight;
    }
    for (int i = 0; i < n; i++)
        for (int k = 0; k < 3; k++)
            c[i][k] -= b[i][i] * k;
    for (int i = 0; i < n; i++)
        for (int h = 0; h < 2; h++)
            for (int j = 0; j < m; j++)
                for (int k = 0; k < 3; k++)
                    d[i][h][j][k] += (float)(i + 2 * h + 3 * j + 5 * k);
    for (int i = 0; i < n; i++)
        scale_row(m, a[i], c[i][0]);
    for (int i = 0; i < n; i++)
        if (i % 2)
            for (int j = 0; j < m; j++)
                a[i][j] = -a[i][j];
    /* At the largest size, this is deeper than one launch can be. */
    for (int i = 0; i < (n > 100 ? 65535 + 9 : 0); i++)
        for (int h = 0; h < 8; h++)
            for (int j = 0; j < 17; j++)
                deep[(i * 8 + h) * 17 + j] += (unsigned char)(i + h + j);
    return rows + (long)(sizeof *d + 1000 * sizeof(short[m][2]) + 1000000 * sizeof(Length[m][n + 1][m]));
}

void exercise(void (*version)(void), int n) {
    const int m = n / 2 + 3;
    keep((double)CALL(n, m, (void *)doubles(n * m), (void *)doubles(n * n), (void *)doubles(3 * n),
                      (void *)floats(n * 6 * m), doubles(n * n), bytes(n > 100 ? (65535 + 9) * 8 * 17 : 0)));
}
