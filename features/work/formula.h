/* Iteration counts in closed form: a loop's trips summed over all the loops around it in its region. */
#ifndef FEATURES_WORK_FORMULA_H
#define FEATURES_WORK_FORMULA_H

#include "features/trace/trace.h"
#include "features/work/numeric.h"

enum { FORMULA_MAX_DEGREE = 10 };

typedef struct {
    double coefficient;
    size_t degree;
    const Sym *factors[FORMULA_MAX_DEGREE]; /* by id */
} Monomial;

typedef struct {
    VEC(Monomial) terms;
    bool exists; /* false if a bound is no polynomial in the counters */
} Formula;

/* Exact wherever no trip count is negative. Branches around the loop are not considered. */
Formula formula_iterations(Arena *arena, const Loop *loop, int base_depth);
double formula_value(const Formula *formula, Numeric *numeric);
/* Such as "n^3/6 - n^2/2 + n/3", or NULL if it doesn't exist. */
const char *formula_text(Arena *arena, const Formula *formula);

#endif
