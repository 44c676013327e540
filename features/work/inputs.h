/* The values of a function's inputs, as far as the program and the user's names for things tell them. */
#ifndef FEATURES_WORK_INPUTS_H
#define FEATURES_WORK_INPUTS_H

#include "features/work/sizes.h"

typedef struct {
    double value;     /* NaN if there is none */
    bool is_fallback; /* the program may choose another at run time, as in argc > 1 ? atoi(argv[1]) : 64 */
    bool is_given;    /* it rests on a --param that names a caller's variable */
} Input;

/* Where some call passes a size that isn't known, a known one below this is taken for a test or a special
 * case. */
enum { INPUT_SMALLEST_TYPICAL = 256 };

/* From an initialiser, or an earlier assignment in the function. */
Input input_constant(Callers *callers, Trace *trace, const NamedValues *params, const Sym *atom);
/* What one call passes for it, followed up through that function's own callers. */
Input input_at_call(Callers *callers, Call call, const NamedValues *params, const Sym *atom);
/* The variable or field that holds a value which the function read or computed; or NULL. */
const char *input_name(Arena *arena, const Trace *trace, const Sym *atom);

#endif
