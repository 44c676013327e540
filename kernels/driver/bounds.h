/* The values that a trace's expressions can take on given inputs. The answers may be wider than the truth,
   since most branches are ignored, but not narrower. */
#ifndef KERNELS_DRIVER_BOUNDS_H
#define KERNELS_DRIVER_BOUNDS_H

#include "kernels/driver/interval.h"
#include "kernels/driver/layout.h"

typedef struct {
    Layout *layout;
    const double *settings; /* by index; NaN for one that is filled like the rest of its slot */
    const Interval *data;   /* by slot: what it holds at the start */
} Known;

/* A pointer counts as its distance in bytes from the start of its block. */
Interval bounds_of(const Known *known, Trace *trace, const Sym *value);

typedef struct {
    Interval bytes;    /* from the first up to, but not including, the last; empty if it never happens */
    bool follows_data; /* it depends on what arrays hold */
    bool is_certain;   /* both ends are really touched */
} Reach;

Reach bounds_reach(const Known *known, const Touch *touch);

/* The numbers in a constant's initialiser. */
Interval bounds_of_initialiser(const IrNode *init);

#endif
