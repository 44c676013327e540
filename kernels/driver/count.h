/* The value of a formula such as 16*n or (m.rows+1)/2. */
#ifndef KERNELS_DRIVER_COUNT_H
#define KERNELS_DRIVER_COUNT_H

#include "features/work/sizes.h"

/* It may hold numbers, the names in `values`, brackets and C's + - * / % << >>. Fails on anything else. */
bool count_evaluate(Arena *arena, const char *formula, const NamedValues *values, double *count, Diag *diag);

#endif
