/* A function's inputs at one size: the value of each setting, the length of each block and how it is filled.
   docs/your-code.md gives the rules. */
#ifndef KERNELS_DRIVER_INPUTS_H
#define KERNELS_DRIVER_INPUTS_H

#include "features/extent/extent.h"
#include "features/work/sizes.h"
#include "kernels/driver/layout.h"
#include "kernels/suite/suite.h"

typedef struct {
    NamedValues params; /* those given, then the others that the work depends on */
    NamedValues facts;  /* the same and more, under every name that they have */
    double *settings;   /* by index; NaN for one that is filled like the rest of its slot */
    size_t setting_count;
    SuiteFill *fills; /* by slot */
    /* By block, in elements, for each pointer that leads to it. The pointer is `leads` into the `lengths`. */
    double *lengths, *leads;
    Texts notes; /* every choice that the user didn't make */
} Inputs;

/* Sets `params`, `facts` and `settings`. Fails on an unknown name, or if a size has no value. */
bool inputs_choose_settings(Layout *layout, const NamedValues *given, const GivenLengths *lengths,
                            Inputs *inputs, Diag *diag);
/* Then sets the rest. Fails if a length can't be derived, or is too short. */
bool inputs_choose_arrays(Layout *layout, const GivenLengths *lengths, Inputs *inputs, Diag *diag);

/* How many elements of the block there are, behind all of its pointers. */
double inputs_total(const Inputs *inputs, const Block *block);

#endif
