/* The values of a function's inputs, as far as the program itself tells them. */
#ifndef FEATURES_WORK_INPUTS_H
#define FEATURES_WORK_INPUTS_H

#include "features/project/callers.h"

/* From an initialiser, or an earlier assignment in the function; NaN if there is none. */
double input_constant(Callers *callers, Trace *trace, const Sym *atom);
/* What one call passes for it, followed up through that function's own callers; or NaN. */
double input_at_call(Callers *callers, Call call, const Sym *atom);

#endif
