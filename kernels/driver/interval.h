/* Interval arithmetic. Either end may be infinite. */
#ifndef KERNELS_DRIVER_INTERVAL_H
#define KERNELS_DRIVER_INTERVAL_H

#include "features/sym/sym.h"

#include <math.h>

/* Both ends belong to it. It is empty if low > high. */
typedef struct {
    double low, high;
} Interval;

#define INTERVAL_ALL ((Interval){-INFINITY, INFINITY})
#define INTERVAL_EMPTY ((Interval){INFINITY, -INFINITY})

static inline Interval interval_point(double value) {
    return (Interval){value, value};
}
static inline Interval interval_join(Interval a, Interval b) {
    return (Interval){fmin(a.low, b.low), fmax(a.high, b.high)};
}
static inline Interval interval_meet(Interval a, Interval b) {
    return (Interval){fmax(a.low, b.low), fmin(a.high, b.high)};
}
static inline bool interval_is_empty(Interval a) {
    return a.low > a.high;
}
static inline bool interval_is_finite(Interval a) {
    return a.low > -INFINITY && a.high < INFINITY;
}

Interval interval_add(Interval a, Interval b);
Interval interval_multiply(Interval a, Interval b);
/* The values of an atom that is a function of one or two arguments, which lie in `a` and `b`. */
Interval interval_apply(const Sym *atom, Interval a, Interval b);

#endif
