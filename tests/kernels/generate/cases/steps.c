/* kernels: 5. Time loops: swapped buffers, callees that launch, and host code between the kernels. */
#include "../case.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void smooth(int n, const double *from, double *to, double *change) {
    const double weights[3] = {0.25, 0.5, 0.25};
    for (int i = 1; i < n - 1; i++) {
        double value = 0;
        for (int k = 0; k < 3; k++)
            value += weights[k] * from[i + k - 1];
        to[i] = value;
        *change += fabs(value - from[i]);
    }
}

double *subject(int n, double *a, double *b, double *log, FILE *file) {
    double *spare = malloc((size_t)n * sizeof *spare + 1);
    if (!spare)
        goto done;
    fputs("between the regions\n", file);
    for (int t = 0; t < 3 && n > 2; t++) {
        memcpy(spare, a, (size_t)n * sizeof(double));
        memset(b, 0, (size_t)n * sizeof *b);
        a[0] += a[n - 1];
        a[n - 1] = 1;
        const double first = a[0]++;
        for (int i = 1; i < n; i++)
            b[i] += spare[i - 1] + a[i] / first;
        double running = 0;
        for (int i = 0; i < n; i++) {
            running = running / 2 + b[i];
            a[i] = running;
        }
        log[9 + t] = running + a[1];
        fwrite(a, sizeof *a, (size_t)n, file);
    }
    fputs("and again\n", file);
    for (int t = 0; t < 4 && n > 2; t++) {
        for (int i = 0; i < n; i++)
            a[i] = a[i] / 2 + b[i];
        if (t == 2 && n == 7 && a[2] > 0)
            goto done;
    }
    fputs("and last\n", file);
    for (int t = 0; t < 9; t++) {
        double change = 0;
        smooth(n, a, b, &change);
        log[t] = change;
        double *swap = a;
        a = b;
        b = swap;
        if (change < 0.5)
            break;
    }
done:
    keep(n ? a[0] : 0);
    free(spare);
    return a;
}

void exercise(void (*version)(void), int n) {
    double *a = doubles(n), *b = doubles(n), *written = doubles(n);
    FILE *file = tmpfile();
    keep(CALL(n, a, b, doubles(12), file) == a);
    fseek(file, (long)strlen("between the regions\n"), SEEK_SET);
    keep(n > 2 ? (double)fread(written, sizeof *written, (size_t)n, file) : 0);
    fclose(file);
}
