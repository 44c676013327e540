/* Symbolic values as numbers. */
#ifndef FEATURES_WORK_NUMERIC_H
#define FEATURES_WORK_NUMERIC_H

#include "features/sym/sym.h"

typedef struct Numeric {
    /* The value of an atom that is no function of its arguments; NaN if it has none. It is also offered each
     * SYM_SELECT. */
    double (*leaf)(struct Numeric *numeric, const Sym *atom);
    void *context;
    bool takes_either; /* where a choice is unknown, take the larger known arm */
    int budget;
} Numeric;

/* NaN if the value is unknown, or too intricate to be a size or an address. */
double numeric_value(Numeric *numeric, const Sym *s);
/* The same, within a call of `leaf`. */
double numeric_part(Numeric *numeric, const Sym *s);
/* The chance that a condition holds: 0 or 1 if it is known, with even odds for each unknown comparison. */
double numeric_chance(Numeric *numeric, const Sym *condition);

#endif
